// What fields hold. Nothing here has state, so an optional module may import it.

/** Tells a field's listeners what it holds. A radio group speaks through its ticked button. */
export function announce(field: Element): void {
  if (field.matches("[type=radio]:not(:checked)")) return;
  for (const type of ["input", "change"]) field.dispatchEvent(new Event(type, { bubbles: true }));
}

/** Returns the fields that a form has, wherever they are, or else those in an element. */
export function fieldsOf(root: Element): HTMLInputElement[] {
  const all = root instanceof HTMLFormElement ? root.elements : root.querySelectorAll("*");
  return [root, ...all].filter((field) => field.matches("input,select,textarea")) as never;
}

function isTickable(field: HTMLInputElement): boolean {
  return field.type === "checkbox" || field.type === "radio";
}

/** Returns a field's values: none for a box that is not ticked, several for a multiple select. */
export function readField(element: Element): string[] {
  if (element instanceof HTMLSelectElement) {
    return [...element.selectedOptions].map((option) => option.value);
  }
  const field = element as HTMLInputElement;
  // An editable element that has been emptied keeps a line break.
  const text = field.isContentEditable ? field.innerText.replace(/^\n$/, "") : "";
  return isTickable(field) && !field.checked ? [] : [String(field.value ?? text)];
}

export function writeField(element: Element, values: string[]): void {
  const field = element as HTMLInputElement;
  if (element instanceof HTMLSelectElement) {
    for (const option of element.options) option.selected = values.includes(option.value);
  } else if (isTickable(field)) field.checked = values.length > 0;
  else if (field.isContentEditable) field.innerText = values[0] ?? "";
  else if (field.type !== "file") field.value = values[0] ?? "";
}
