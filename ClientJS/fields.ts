// Brings fields in line with the server without overwriting what it has not seen yet.

import { outstanding, oversized } from "./outbox";
import { readField, writeField } from "./values";

const stale = new Set<Element>();
let composing: EventTarget | null = null;
/** The field with an edit that the server hears of only once it is finished. */
let draft: Element | null = null;
let typingIn: Element | null = null;
let focusCandidate: Element | null = null;

const SLIDER = "[type=range][value]";

/** The fields whose state each attribute, or their text, stands for. */
const FIELDS = new Map([
  ["value", "input:not([type=checkbox],[type=radio],[type=file])"],
  ["checked", "[type=checkbox],[type=radio]"],
  ["selected", "select option"],
  ["text", "textarea"],
  // A slider clamps its value to the bounds that it has at that moment.
  ["min", SLIDER],
  ["max", SLIDER],
  ["step", SLIDER],
]);

/** Notes that the server changed an attribute of `node`, or its "text". */
export function markStale(node: Node | null, changed: string): void {
  const selector = FIELDS.get(changed);
  if (selector && node instanceof Element && node.matches(selector))
    stale.add(node.closest("select") ?? node);
}

/** Makes an edited field go back to the server's value, should the server not take the edit. */
export function markControlled(field: Element): void {
  stale.add(field);
}

export function noteDraft(field: Element | null): void {
  draft = field;
}

export function hasUnseenEdit(field: Element): boolean {
  const group = groupOf(field);
  return outstanding().some((event) => group.includes(event.field as Element));
}

/** Returns the buttons of a radio button's group, or else just the field. */
function groupOf(field: Element): Element[] {
  const { type, name, form } = field as HTMLInputElement;
  if (type !== "radio" || !name) return [field];
  const namesakes = [...document.getElementsByName(name)] as HTMLInputElement[];
  return namesakes.filter((other) => other.type === type && other.form === form);
}

/** Notes the field that the visitor is in the middle of typing in, if any. */
export function noteTyping(field: Element | null): void {
  typingIn = field;
}

/** Browsers honour `autofocus` only while a page loads, so a patch has to do it. */
export function offerFocus(element: Element | null): void {
  focusCandidate ??= element;
}

/** Once a field has been edited, its attributes no longer show; so copy them over. */
export function restoreFields(): void {
  for (const field of stale as Set<HTMLInputElement>) {
    if (field === composing || field === draft || hasUnseenEdit(field) || isMidNumber(field))
      continue;
    stale.delete(field);
    // The server has no opinion on a text that it could not be told, or gives no value for.
    if (oversized.has(field) || field.matches(`${FIELDS.get("value")}:not([value])`)) continue;
    for (const member of groupOf(field).filter(isChanged)) rewrite(member, readDefault(member));
  }
}

/** Returns whether the visitor is on the way to a number or a date, as with `-`, `1e` or `1.0`. */
function isMidNumber(field: HTMLInputElement): boolean {
  return (
    field === document.activeElement &&
    (field.validity.badInput || field.valueAsNumber === Number.parseFloat(field.defaultValue))
  );
}

/** Ends a frame. */
export function settleFields(mayFocus: boolean): void {
  restoreFields();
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
      restoreFields();
    },
    true,
  );
}

/** Writes a field, and keeps the caret in its place instead of moving it to the end. */
function rewrite(element: Element, values: string[]): void {
  const field = element as HTMLInputElement;
  const { selectionStart, selectionEnd, value } = field;
  writeField(field, values);
  if (field !== document.activeElement || typeof selectionStart !== "number") return;
  field.setSelectionRange(
    follow(selectionStart, value, field.value),
    follow(selectionEnd as number, value, field.value),
  );
}

/** Returns where a position in `old` is in `text`. */
function follow(position: number, old: string, text: string): number {
  const head = old.slice(0, position);
  const tail = old.slice(position);
  if (tail && text.startsWith(head)) return position;
  if (text.endsWith(tail)) return text.length - tail.length;
  // Both sides changed, as when digits are regrouped. So count all but spaces and punctuation.
  const significant = /[^\s!-/]/g;
  const count = head.match(significant)?.length ?? 0;
  return ([...text.matchAll(significant)][count - 1]?.index ?? text.length) + 1;
}

/** Returns whether a field shows something other than its markup says. */
export function isChanged(field: Element): boolean {
  return JSON.stringify(readField(field)) !== JSON.stringify(readDefault(field));
}

/** Resetting a copy leaves it to the browser to clamp a slider or to pick the first option. */
export function readDefault(field: Element): string[] {
  const form = document.createElement("form");
  const copy = form.appendChild(field.cloneNode(true) as Element);
  form.reset();
  return readField(copy);
}
