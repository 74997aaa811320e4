// Turns DOM events into messages, for the elements whose `data-weft-on` asks for them.

import { noteTyping, readField } from "./fields";
import { post } from "./outbox";
import { TRIGGERS } from "./protocol";

/** The fields that the visitor has changed. */
export const edited = new WeakSet<EventTarget>();
let isPatching = false;

/** Runs `patch` deaf, so that the blur of a field that it removes reaches no handler. */
export function withoutEvents(patch: () => void): void {
  isPatching = true;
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
  const isEdit = event.type === "input" || event.type === "change";
  const target = event.target as Element;
  if (isEdit) edited.add(target);
  if (isEdit) noteTyping(event instanceof InputEvent ? target : null);
  // During composition, keys such as Enter belong to the input method.
  if (isPatching || (event instanceof KeyboardEvent && event.isComposing)) return;

  for (const element of event.bubbles ? event.composedPath() : [target]) {
    if (!(element instanceof Element)) continue;
    const names = new Set<string>();
    let flags = "";
    for (const trigger of element.getAttribute(TRIGGERS)?.split(" ") ?? []) {
      const [name = "", triggerFlags = ""] = trigger.split("!");
      if (!matches(name, event)) continue;
      names.add(name);
      flags += triggerFlags;
    }
    if (flags.includes("p")) event.preventDefault();
    let isSent = true;
    for (const name of names) {
      const values = isEdit ? readField(target) : describe(event, element);
      isSent = post({ element, name, values, field: isEdit ? target : undefined });
      // A key or a click that the page acts on may well be meant to lead to another field.
      if (name === "click" || name === "submit" || name.includes(":")) noteTyping(null);
    }
    if (isSent && flags.includes("r")) HTMLFormElement.prototype.reset.call(target);
    if (flags.includes("s")) return;
  }
}

function matches(name: string, event: Event): boolean {
  const [type, filter] = name.split(":").map(decodeURIComponent);
  return type === event.type && (!filter || filter === chord(event as KeyboardEvent));
}

/** Shift does not count for a symbol such as `?`, since it depends on the keyboard's layout. */
function chord(event: KeyboardEvent): string {
  const key = event.key ?? "";
  if (key.length > 1 || key === " ") return modifiers(event) + key;
  const lowercase = key.toLowerCase();
  return modifiers(event, lowercase !== key.toUpperCase()) + lowercase;
}

function modifiers(event: KeyboardEvent | MouseEvent, countsShift = true): string {
  return (
    (event.ctrlKey ? "ctrl+" : "") +
    (event.altKey ? "alt+" : "") +
    (event.metaKey ? "meta+" : "") +
    (event.shiftKey && countsShift ? "shift+" : "")
  );
}

// By type and not by class: autofill and scripts dispatch plain events under these names.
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
