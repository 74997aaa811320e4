// Turns DOM events into messages, for the elements whose `data-weft-on` asks for them.

import { isChanged, markControlled, noteDraft, noteTyping, restoreFields } from "./fields";
import { isComposing, matches, modifiers } from "./keys";
import { isCommand, outstanding, post } from "./outbox";
import { hooks } from "./patch";
import { GUARD, TRIGGERS } from "./protocol";
import { announce, fieldsOf, readField } from "./values";

const LISTENS_ONLY_FOR_CHANGE = `[${TRIGGERS}*=change]:not([${TRIGGERS}*=input])`;

/** The fields that the visitor has changed, each with the markup that it had before. */
export const edited = new WeakMap<EventTarget, string>();
/** When each element's latest throttled event went out, or will. */
const throttledAt = new WeakMap<Element, number>();
/** The latest events that a listener of the server's has stopped, and has cancelled. */
let stopped: Event | undefined;
let cancelled: Event | undefined;
let isPatching = false;
let hasPatched = false;

// A reset changes fields without an event of their own, and only after this one.
addEventListener("reset", ({ target, defaultPrevented }) => {
  const fields = defaultPrevented ? [] : changedFields(target as Element);
  setTimeout(() => fields.forEach(announce));
});

addEventListener("focusout", () => {
  noteDraft(null);
  if (!isPatching) restoreFields();
});

function changedFields(root: Element): Element[] {
  return fieldsOf(root).filter(isChanged);
}

/** Ignores events while `patch` runs, so that the blur of a field that it removes reaches no handler. */
export function withoutEvents(patch: () => void): void {
  // As a page loads, the browser may fill in or restore fields without any event.
  if (!hasPatched) {
    changedFields(document.body)
      .filter((field) => !edited.has(field))
      .forEach(announce);
  }
  isPatching = true;
  hasPatched = true;
  try {
    patch();
  } finally {
    isPatching = false;
  }
}

/** Starts listening for the types of event in the value of a `data-weft-on` attribute. */
export function listenForTriggers(triggers: string): void {
  for (const trigger of triggers.split(" ")) {
    const type = decodeURIComponent(trigger.split(/[:!]/)[0] as string);
    // Capturing sees the events that do not bubble too. Adding a listener twice does nothing.
    document.addEventListener(type, prepare, { capture: true, passive: false });
  }
}

/** A web component may give these names to events that carry data of their own. */
function isEdit(event: Event): boolean {
  return /^(input|change)$/.test(event.type) && !(event as CustomEvent).detail;
}

/** Sees an event on its way down. */
function prepare(event: Event): void {
  const { type } = event;
  const target = event.target as Element;
  if (isEdit(event)) {
    edited.set(target, edited.get(target) ?? target.outerHTML);
    noteTyping(event instanceof InputEvent ? target : null);
    noteDraft(type === "input" && target.matches(LISTENS_ONLY_FOR_CHANGE) ? target : null);
  }
  for (const element of event.bubbles ? event.composedPath() : [target]) {
    if (!(element instanceof Element && element.hasAttribute(TRIGGERS))) continue;
    // No script can keep an edit from the server, whose value would then not be the field's.
    if (isEdit(event)) deliver(event, element, true);
    // Anything else is taken by the element's last listener, so that a script's veto holds.
    element.removeEventListener(type, arrive);
    element.addEventListener(type, arrive);
  }
}

function arrive(event: Event): void {
  const isVetoed =
    event.defaultPrevented &&
    event !== cancelled &&
    (event.type === "submit" || event.cancelBubble);
  if (!isVetoed && !isEdit(event)) deliver(event, event.currentTarget as Element, true);
}

/** Sends an event for the listeners of one element. Those on the window need not be on its path. */
export function deliver(event: Event, element: Element, isOnPath: boolean): void {
  const { submitter, target } = event as SubmitEvent;
  if (isPatching || event === stopped || isComposing(event)) return;
  // This is how HTML spells a dialog's Cancel button.
  if (submitter?.matches("[formmethod=dialog]")) return;

  const flagsByName = new Map<string, string>();
  for (const trigger of element.getAttribute(TRIGGERS)?.split(" ") ?? []) {
    const [name = "", flags = ""] = trigger.split("!");
    if (!matches(name, event)) continue;
    if (flags[0] === "w" ? hooks.hearsOnWindow?.(event, element) : isOnPath)
      flagsByName.set(name, (flagsByName.get(name) ?? "") + flags);
  }
  for (const [name, flags] of flagsByName) {
    if (flags.includes("p")) {
      event.preventDefault();
      cancelled = event;
    }
    if (flags.includes("s")) stopped = event;
    const resets = flags.includes("r");
    const isRepeat =
      name === "submit" &&
      outstanding().some((other) => other.element === element && other.name === name);
    if (isRepeat && !resets) continue;

    const field = isEdit(event) ? (target as Element) : undefined;
    if (field === element && (flags.includes("c") || field.querySelector("[selected]")))
      markControlled(field);
    const values = field ? readField(field) : describe(event, element);
    const waits = name === "submit" || flags.includes("a");
    const isGuarded =
      isCommand(name) && (element.hasAttribute(GUARD) || submitter?.hasAttribute(GUARD));
    // The message that a blur brings would move a button away between its press and its release.
    const isPressed = name === "blur" && document.querySelector(":active");
    const delay = isGuarded ? 0 : delayFor(element, flags) || (isPressed ? 500 : 0);
    const isSent = post({ element, name, values, field, waits, isGuarded }, delay);
    if (isSent && resets) (target as HTMLFormElement).reset();
    // A key or a click that the page acts on may well be meant to lead to another field.
    if (isCommand(name)) noteTyping(null);
  }
}

/** Returns how many milliseconds an event has to wait, by the pace among its flags. */
function delayFor(element: Element, flags: string): number {
  const [, kind, interval = 0] = /([dt])(\d+)/.exec(flags) ?? [];
  if (kind !== "t") return +interval;
  const now = Date.now();
  let due = throttledAt.get(element) ?? 0;
  if (due <= now) due = Math.max(now, due + +interval);
  throttledAt.set(element, due);
  return due - now;
}

// This goes by type and not by class, since autofill and scripts dispatch plain events too.
function describe(event: Event, element: Element): string[] {
  if (/^key(down|up)$/.test(event.type)) {
    return [(event as KeyboardEvent).key ?? "", modifiers(event as KeyboardEvent)];
  }
  if (event.type === "submit") {
    const data = new FormData(event.target as HTMLFormElement, (event as SubmitEvent).submitter);
    return [...data].flatMap(([name, value]) => (typeof value === "string" ? [name, value] : []));
  }
  if (event instanceof CustomEvent) return [JSON.stringify(event.detail)];
  return hooks.describePointer?.(event, element) ?? [];
}
