// Numbers events, keeps them until the server has acknowledged them, and acknowledges frames.

import { showNotice } from "./notice";
import { IS_PENDING, MAX_MESSAGE_BYTES } from "./protocol";
import { entryOf } from "./tree";

export interface Outgoing {
  /** The element that listens. Its id is looked up on sending, as it may not have one yet. */
  element: Element;
  name: string;
  values: string[];
  /** The field that was edited, if this is an edit. */
  field?: Element;
  number?: number;
}

/** The server stops rendering at 64 frames without an acknowledgement. */
const ACKNOWLEDGE_EVERY = 16;

let unsent: Outgoing[] = [];
let unacknowledged: Outgoing[] = [];
let transmit: ((message: string) => void) | undefined;
let lastEvent = 0;
let lastFrame = 0;
let acknowledgedFrame = 0;

/** Sends an event, or holds it until an epoch starts. Returns false if it cannot be sent. */
export function post(event: Outgoing): boolean {
  if (!transmit) {
    unsent.push(event);
    return true;
  }
  const id = entryOf(event.element)?.id;
  if (id === undefined) return false;

  // Half of a surrogate pair has no UTF-8 form, and the server would refuse the message.
  const values = event.values.map((value) => value.replace(/\p{Cs}/gu, "\ufffd"));
  const rest = event.name === "click" ? [] : [event.name, ...values];
  const message = JSON.stringify([lastEvent + 1, lastFrame, id, ...rest]);
  if (new TextEncoder().encode(message).length > MAX_MESSAGE_BYTES) {
    showNotice("That is too much text to send.");
    return false;
  }
  event.number = ++lastEvent;
  acknowledgedFrame = lastFrame;
  unacknowledged.push(event);
  transmit(message);
  return true;
}

export function hasUnseenEdit(field: Element): boolean {
  return unacknowledged.some((event) => event.field === field);
}

export function frameApplied(number: number, acknowledgedEvent: number): void {
  lastFrame = number;
  // An edit has not been seen while an async handler is still at work on it.
  unacknowledged = unacknowledged.filter(
    ({ number = 0, field, element }) =>
      number > acknowledgedEvent || (field && entryOf(element) && element.hasAttribute(IS_PENDING)),
  );
  if (lastFrame - acknowledgedFrame < ACKNOWLEDGE_EVERY) return;
  acknowledgedFrame = lastFrame;
  transmit?.(`[${lastFrame}]`);
}

/** Holds events from here on, until an epoch starts. */
export function closeOutbox(): void {
  transmit = undefined;
}

/**
 * Starts an epoch's numbering, and sends the held events to the elements that `carry` gives.
 * Events that went out before may or may not have run, so they are never sent again.
 */
export function openOutbox(
  send: (message: string) => void,
  carry: (element: Element) => Element | undefined,
): void {
  const held = unsent;
  const lost = unacknowledged;
  transmit = send;
  unsent = [];
  unacknowledged = [];
  lastEvent = acknowledgedFrame = 0;
  for (const event of held) {
    const element = carry(event.element);
    if (element) post({ ...event, element, field: event.field && carry(event.field) });
    else lost.push(event);
  }
  // An edit is not lost, because a rebuild sends the values of fields again.
  if (lost.some((event) => !event.field)) reportLoss();
}

export function reportLoss(): void {
  showNotice("Your last action may not have been saved.");
}
