// Numbers events, keeps them until the server has acknowledged them, and acknowledges frames.

import { showNotice } from "./notice";
import { IS_PENDING, IS_WAITING } from "./protocol";
import { limit } from "./script";
import { entryOf } from "./tree";

export interface Outgoing {
  /** The element that listens. Its id is looked up on sending, as it may not have one yet. */
  element: Element;
  name: string;
  values: string[];
  /** The field that was edited, if this is an edit. */
  field?: Element;
  /** Whether the element is marked as waiting until the event has been dealt with. */
  waits?: boolean;
  /** Whether it is refused, instead of held, while the page is offline. */
  isGuarded?: boolean;
  number?: number;
  timer?: number;
}

/** Sends a message over the socket. The server answers all but an acknowledgement. */
export type Transmit = (message: string, isAcknowledgement?: boolean) => void;

/** The server stops rendering at 64 frames without an acknowledgement. */
const ACKNOWLEDGE_EVERY = 16;
/** The server keeps what is not acknowledged, so a large frame is acknowledged at once. */
const ACKNOWLEDGE_LENGTH = 4096;

/** The fields whose last edit was too large to send. */
export const oversized = new Set<Element>();

/** What was last sent of each secret field, by its id. A field that takes its place may need it. */
export const secrets = new Map<number, string[]>();

/** The last edit that was sent of each field, and under the body the last action on any element. */
export const lastSent = new WeakMap<Element, Outgoing>();

/** Paced events that wait for their time. */
let delayed: Outgoing[] = [];
const unsent: Outgoing[] = [];
let unacknowledged: Outgoing[] = [];
let transmit: Transmit | undefined;
let lastEvent = 0;
let answeredEvent = 0;
let lastFrame = 0;
let acknowledgedFrame = 0;
let unacknowledgedLength = 0;

// This comes before the listener that closes the socket.
addEventListener("pagehide", flush);

/**
 * Sends an event, or holds it until the page is live. Returns false if it cannot be sent.
 * With a `delay` in milliseconds it waits that long, or for an event that has none.
 */
export function post(event: Outgoing, delay = 0): boolean {
  const { element, name, field } = event;
  cancel((other) => other.element === element && other.name === name && other.field === field);
  if (delay > 0) {
    event.timer = setTimeout(flush, delay);
    delayed.push(event);
    // Firefox closes sockets before `pagehide`.
    addEventListener("beforeunload", flush);
    return true;
  }
  flush();
  const isSent = send(event);
  markWaiting(true);
  return isSent;
}

/** Returns whether an event asks for something to be done, as opposed to an edit or a movement. */
export function isCommand(name: string): boolean {
  return /^(click|submit|dblclick)$|^key\w+:(?!Escape)/.test(name);
}

/** Drops paced events that wait for their time, and returns how many. */
export function cancel(isUnwanted: (event: Outgoing) => boolean): number {
  const unwanted = delayed.filter(isUnwanted);
  for (const event of unwanted) clearTimeout(event.timer);
  delayed = delayed.filter((event) => !isUnwanted(event));
  return unwanted.length;
}

function flush(): void {
  delayed.forEach(send);
  cancel(() => true);
  // A page with this listener may be kept out of the back/forward cache.
  removeEventListener("beforeunload", flush);
}

function send(event: Outgoing): boolean {
  if (!transmit) {
    if (event.isGuarded) refuse(event);
    else unsent.push(event);
    return !event.isGuarded;
  }
  const id = entryOf(event.element)?.id;
  if (id === undefined) return false;

  // Half of a surrogate pair has no UTF-8 form, and the server would refuse the message.
  const values = event.values.map((value) => value.replace(/\p{Cs}/gu, "\ufffd"));
  const rest = event.name === "click" ? [] : [event.name, ...values];
  const message = JSON.stringify([lastEvent + 1, lastFrame, id, ...rest]);
  // The server has an older value of a field whose text it could not be told, so its form cannot act.
  const lacksText =
    isCommand(event.name) &&
    !event.element.closest("[type=reset],[formnovalidate]") &&
    [...oversized].some((field) => field.closest("form,body")?.contains(event.element));
  if (lacksText || new TextEncoder().encode(message).length > +limit) {
    showNotice("too-large", "That is too much text to send.");
    if (event.field) oversized.add(event.field);
    return false;
  }
  oversized.delete(event.field as Element);
  event.number = ++lastEvent;
  acknowledgedFrame = lastFrame;
  unacknowledgedLength = 0;
  unacknowledged.push(event);
  if (event.field?.matches("[type=password],[data-weft-sensitive]")) secrets.set(id, values);
  if (id) lastSent.set(event.field ?? document.body, event);
  transmit(message);
  return true;
}

function refuse({ element }: Outgoing): void {
  element.removeAttribute(IS_WAITING);
  showNotice("refused", "That was not sent, as you were offline. Please try again.");
}

/** Returns the last frame, the last event, and how many actions may not have ended. */
export function progress(): [frame: number, event: number, doubtful: number] {
  return [lastFrame, lastEvent, unacknowledged.filter((event) => !event.field).length];
}

/** Returns whether the server has answered every event that was sent. */
export function isAnswered(): boolean {
  return answeredEvent >= lastEvent;
}

/** Returns the events that the server has not dealt with yet. */
export function outstanding(): Outgoing[] {
  return [...delayed, ...unsent, ...unacknowledged];
}

function markWaiting(isWaiting: boolean): void {
  for (const { element, waits } of outstanding()) {
    if (waits) element.toggleAttribute(IS_WAITING, isWaiting);
  }
}

/** Returns whether frames are missing before the one with this number. */
export function followsGap(number: number): boolean {
  return number > lastFrame + 1;
}

export function frameApplied(number: number, acknowledgedEvent: number, length: number): void {
  lastFrame = number;
  answeredEvent = acknowledgedEvent;
  // An epoch's first frame is number 1.
  unacknowledgedLength = length + (number > 1 ? unacknowledgedLength : 0);
  markWaiting(false);
  // While there is no epoch, a rebuild may yet find the element a successor.
  if (transmit) cancel((event) => !entryOf(event.element));
  // An event is not over while an async handler is still at work on it.
  unacknowledged = unacknowledged.filter(
    (event) =>
      (event.number as number) > acknowledgedEvent ||
      ((event.field || event.waits) &&
        entryOf(event.element) &&
        event.element.hasAttribute(IS_PENDING)),
  );
  markWaiting(true);
}

/** Acknowledges the frames so far, if enough have come since the last event did so. */
export function acknowledgeFrames(): void {
  const isDue =
    lastFrame - acknowledgedFrame >= ACKNOWLEDGE_EVERY ||
    unacknowledgedLength >= ACKNOWLEDGE_LENGTH;
  if (!isDue) return;
  acknowledgedFrame = lastFrame;
  unacknowledgedLength = 0;
  transmit?.(`[${lastFrame}]`, true);
}

/** Holds events from here on, until an epoch starts or resumes. */
export function closeOutbox(): void {
  transmit = undefined;
}

/**
 * Goes on with the epoch: sends again what the server has not started, and then what was held.
 * Without a `link`, all of that is held.
 */
export function resumeOutbox(link: Transmit | undefined, started: number): void {
  const missed = unacknowledged.filter((event) => (event.number as number) > started);
  unacknowledged = unacknowledged.filter((event) => !missed.includes(event));
  transmit = link;
  lastEvent = started;
  for (const event of [...missed, ...unsent.splice(0)]) {
    if (event.isGuarded) refuse(event);
    else send(event);
  }
}

/** Starts an epoch's numbering. Returns the events that were held, and forgets those that went. */
export function openOutbox(link: Transmit): Outgoing[] {
  flush();
  transmit = link;
  unacknowledged = [];
  lastEvent = 0;
  acknowledgedFrame = 0;
  return unsent.splice(0);
}
