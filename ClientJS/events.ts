// Turns DOM events into messages, for the elements whose `data-weft-on` asks for them.

import { isChanged, markControlled, noteDraft, noteTyping, restoreFields } from "./fields";
import { isTyping, matches, modifiers } from "./keys";
import { outstanding, post } from "./outbox";
import { GUARD, TRIGGERS } from "./protocol";
import { announce, readField } from "./values";

const LISTENS_ONLY_FOR_CHANGE = `[${TRIGGERS}*=change]:not([${TRIGGERS}*=input])`;

/** The fields that the visitor has changed, each with the markup that it had before. */
export const edited = new WeakMap<EventTarget, string>();
/** When each element's latest throttled event went out, or will. */
const throttledAt = new WeakMap<Element, number>();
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
  return [...root.querySelectorAll("input,select,textarea")].filter(isChanged);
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
    document.addEventListener(type, handle, { capture: true, passive: false });
  }
}

function handle(event: Event): void {
  // A web component may give these names to events that carry data of their own.
  const isEdit = /^(input|change)$/.test(event.type) && !(event as CustomEvent).detail;
  const target = event.target as Element;
  if (isEdit) {
    edited.set(target, edited.get(target) ?? target.outerHTML);
    noteTyping(event instanceof InputEvent ? target : null);
    const isDraft = event.type === "input" && target.matches(LISTENS_ONLY_FOR_CHANGE);
    noteDraft(isDraft ? target : null);
  }
  const isKey = event instanceof KeyboardEvent;
  // During composition, keys such as Enter belong to the input method.
  if (isPatching || (isKey && event.isComposing)) return;
  // This is how HTML spells a dialog's Cancel button.
  if ((event as SubmitEvent).submitter?.matches("[formmethod=dialog]")) return;

  const path = event.bubbles ? event.composedPath() : [target];
  const isShortcut = isKey && !isTyping(event);
  const onWindow = isShortcut ? document.querySelectorAll(`[${TRIGGERS}*="!w"]`) : [];
  for (const element of new Set([...path, ...onWindow])) {
    if (!(element instanceof Element)) continue;
    const flagsByName = new Map<string, string>();
    for (const trigger of element.getAttribute(TRIGGERS)?.split(" ") ?? []) {
      const [name = "", flags = ""] = trigger.split("!");
      if (matches(name, event) && (flags[0] === "w" ? isShortcut : path.includes(element)))
        flagsByName.set(name, (flagsByName.get(name) ?? "") + flags);
    }
    let isStopped = false;
    for (const [name, flags] of flagsByName) {
      if (flags.includes("p")) event.preventDefault();
      isStopped ||= flags.includes("s");
      const resets = flags.includes("r");
      const isRepeat =
        name === "submit" &&
        outstanding().some((other) => other.element === element && other.name === name);
      if (isRepeat && !resets) continue;

      const field = isEdit ? target : undefined;
      if (field === element && (flags.includes("c") || field.querySelector("[selected]")))
        markControlled(field);
      const values = field ? readField(field) : describe(event, element);
      const waits = name === "submit" || flags.includes("a");
      const isGuarded = /^(click|submit)$/.test(name) && element.hasAttribute(GUARD);
      const delay = isGuarded ? 0 : delayFor(element, flags);
      const isSent = post({ element, name, values, field, waits, isGuarded }, delay);
      if (isSent && resets) HTMLFormElement.prototype.reset.call(target);
      // A key or a click that the page acts on may well be meant to lead to another field.
      if (name === "click" || name === "submit" || name.includes(":")) noteTyping(null);
    }
    if (isStopped) return;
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
  if (event.type.startsWith("pointer")) {
    const { clientX = 0, clientY = 0, buttons = 0 } = event as PointerEvent;
    const { x, y } = element.getBoundingClientRect();
    return [clientX - x, clientY - y, buttons, modifiers(event as PointerEvent)].map(String);
  }
  if (event.type === "submit") {
    const data = new FormData(event.target as HTMLFormElement, (event as SubmitEvent).submitter);
    return [...data].flatMap(([name, value]) => (typeof value === "string" ? [name, value] : []));
  }
  return event instanceof CustomEvent ? [JSON.stringify(event.detail)] : [];
}
