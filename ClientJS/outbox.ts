// Numbers events, keeps them until the server has acknowledged them, and acknowledges frames.

import { showNotice } from "./notice";
import { IS_PENDING, IS_WAITING, NOT_SAVED } from "./protocol";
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

/** The server stops rendering at 64 frames without an acknowledgement. */
const ACKNOWLEDGE_EVERY = 16;
/** The server keeps what is not acknowledged, so a large frame is acknowledged at once. */
const ACKNOWLEDGE_LENGTH = 4096;

/** The fields whose last edit was too large to send. */
export const oversized = new WeakSet<Element>();

/** The last edit that was sent of each field, and under the body the last action on any element. */
export const lastSent = new WeakMap<Element, Outgoing>();

/** Paced events that wait for their time. */
let delayed: Outgoing[] = [];
let unsent: Outgoing[] = [];
let unacknowledged: Outgoing[] = [];
let transmit: ((message: string) => void) | undefined;
let lastEvent = 0;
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

function cancel(isUnwanted: (event: Outgoing) => boolean): void {
  for (const event of delayed.filter(isUnwanted)) clearTimeout(event.timer);
  delayed = delayed.filter((event) => !isUnwanted(event));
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
  if (new TextEncoder().encode(message).length > +limit) {
    showNotice("too-large", "That is too much text to send.");
    if (event.field) oversized.add(event.field);
    return false;
  }
  oversized.delete(event.field as Element);
  event.number = ++lastEvent;
  acknowledgedFrame = lastFrame;
  unacknowledgedLength = 0;
  unacknowledged.push(event);
  if (id) lastSent.set(event.field ?? document.body, event);
  transmit(message);
  return true;
}

function refuse({ element }: Outgoing): void {
  element.removeAttribute(IS_WAITING);
  showNotice("refused", "That was not sent, as you were offline. Please try again.");
}

/** For a hello: the last frame, the last event, and how many actions may not have ended. */
export function progress(): number[] {
  return [lastFrame, lastEvent, unacknowledged.filter((event) => !event.field).length];
}

/** The events that the server has not dealt with yet. */
export function outstanding(): Outgoing[] {
  return [...delayed, ...unsent, ...unacknowledged];
}

function markWaiting(isWaiting: boolean): void {
  for (const { element, waits } of outstanding()) {
    if (waits) element.toggleAttribute(IS_WAITING, isWaiting);
  }
}

export function frameApplied(number: number, acknowledgedEvent: number, length: number): void {
  lastFrame = number;
  unacknowledgedLength += length;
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
  if (
    lastFrame - acknowledgedFrame < ACKNOWLEDGE_EVERY &&
    unacknowledgedLength < ACKNOWLEDGE_LENGTH
  )
    return;
  acknowledgedFrame = lastFrame;
  unacknowledgedLength = 0;
  transmit?.(`[${lastFrame}]`);
}

/** Holds events from here on, until an epoch starts or resumes. */
export function closeOutbox(): void {
  transmit = undefined;
}

/**
 * Goes on with the epoch: sends again what the server has not started, and then what was held.
 * Without a `link`, all of that is held.
 */
export function resumeOutbox(link: typeof transmit, started: number): void {
  const missed = unacknowledged.filter((event) => (event.number as number) > started);
  unacknowledged = unacknowledged.filter((event) => !missed.includes(event));
  transmit = link;
  lastEvent = started;
  for (const event of [...missed, ...unsent.splice(0)]) {
    if (event.isGuarded) refuse(event);
    else send(event);
  }
}

/**
 * Starts an epoch's numbering, and sends the held events to the elements that `carry` gives.
 * Events that went out before may or may not have run, so they are never sent again. That is
 * worth a notice, unless they are all known to have run.
 */
export function openOutbox(
  link: (message: string) => void,
  carry: (element: Element) => Element | undefined,
  hasAllArrived: boolean,
): void {
  flush();
  const held = unsent;
  const lost = hasAllArrived ? [] : unacknowledged;
  transmit = link;
  unsent = [];
  unacknowledged = [];
  lastEvent = acknowledgedFrame = 0;
  for (const event of held) {
    const element = carry(event.element);
    if (element) post({ ...event, element, field: event.field && carry(event.field) });
    else lost.push(event);
  }
  // An edit is not lost, because a rebuild sends the values of fields again.
  if (lost.some((event) => !event.field)) showNotice("not-saved", NOT_SAVED);
}
