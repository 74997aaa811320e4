// Brings fields in line with the server without overwriting what it has not seen yet.

import { hasUnseenEdit } from "./outbox";

const stale = new Set<Element>();
let composing: EventTarget | null = null;
let typingIn: Element | null = null;
let focusCandidate: Element | null = null;

const SLIDER = "[type=range][value]";

/** The fields whose state each attribute, or their text, stands for. */
const FIELDS = new Map([
  ["value", "input:not([type=checkbox],[type=radio],[type=file])"],
  ["checked", "[type=checkbox],[type=radio]"],
  ["selected", "option"],
  ["text", "textarea"],
  // A slider clamps its value to the bounds that it has at that moment.
  ["min", SLIDER],
  ["max", SLIDER],
  ["step", SLIDER],
]);

/** Notes that the server changed an attribute of `node`, or its "text". */
export function markStale(node: Node | null, changed: string): void {
  const selector = FIELDS.get(changed);
  if (selector && node instanceof Element && Element.prototype.matches.call(node, selector))
    stale.add(node);
}

/** Notes the field that the visitor is in the middle of typing in, if any. */
export function noteTyping(field: Element | null): void {
  typingIn = field;
}

/** Browsers honour `autofocus` only while a page loads, so a patch has to do it. */
export function offerFocus(element: Element | null): void {
  focusCandidate ??= element;
}

/** Ends a frame. Once a field has been edited, its attributes no longer show; so copy them over. */
export function settleFields(mayFocus: boolean): void {
  for (const element of stale) {
    if (element === composing || hasUnseenEdit(element.closest("select") ?? element)) continue;
    stale.delete(element);
    const field = element as HTMLInputElement;
    if (element instanceof HTMLOptionElement) element.selected = element.defaultSelected;
    else if (isTickable(field)) field.checked = field.defaultChecked;
    else if (field.value !== field.defaultValue) rewrite(field, field.defaultValue);
  }

  const field = focusCandidate as HTMLInputElement | null;
  focusCandidate = null;
  // The visitor may be typing elsewhere, and would lose the rest of the word to this field.
  if (!field || !mayFocus || typingIn === document.activeElement) return;
  field.focus();
  if (typeof field.selectionStart === "number") field.selectionStart = field.value.length;
}

/** Writing a field would abort an input method's composition, so it waits for the end of that. */
export function watchComposition(): void {
  addEventListener(
    "compositionstart",
    ({ target }) => {
      composing = target;
    },
    true,
  );
  addEventListener(
    "compositionend",
    () => {
      composing = null;
      settleFields(false);
    },
    true,
  );
}

/** Sets the text, and keeps the caret at its distance from the end instead of moving it there. */
function rewrite(field: HTMLInputElement, text: string): void {
  const { selectionStart, selectionEnd } = field;
  const growth = text.length - field.value.length;
  field.value = text;
  if (field !== document.activeElement || selectionStart === null || selectionEnd === null) return;
  field.setSelectionRange(Math.max(selectionStart + growth, 0), Math.max(selectionEnd + growth, 0));
}

function isTickable(field: HTMLInputElement): boolean {
  return field.type === "checkbox" || field.type === "radio";
}

/** A field's values: none for a box that is not ticked, several for a multiple select. */
export function readField(element: Element): string[] {
  if (element instanceof HTMLSelectElement) {
    return [...element.selectedOptions].map((option) => option.value);
  }
  const field = element as HTMLInputElement;
  return isTickable(field) && !field.checked ? [] : [String(field.value ?? "")];
}

export function writeField(element: Element, values: string[]): void {
  const field = element as HTMLInputElement;
  if (element instanceof HTMLSelectElement) {
    for (const option of element.options) option.selected = values.includes(option.value);
  } else if (isTickable(field)) field.checked = values.length > 0;
  else if (field.type !== "file") field.value = values[0] ?? "";
}
