// Says which keys the listeners on the window hear.

import { topModal } from "../../modal";

/** Returns whether an element that listens on the window gets this event. */
export function hearsOnWindow(event: Event, element: Element): boolean {
  return isShortcut(event) && isUsable(element);
}

/** Returns whether this is a key that the window hears: any but one that edits or moves in a field. */
function isShortcut(event: Event): boolean {
  const { key, ctrlKey, metaKey, altKey } = event as KeyboardEvent;
  const field = event.composedPath()[0] as HTMLInputElement;
  if (!key) return false;
  if (!field.matches?.("input,textarea,select,:read-write")) return true;
  const { type } = field;
  const isText = field.matches(":read-write");
  const isCommand = ctrlKey || metaKey;
  if (key.length === 1) {
    if (isCommand || altKey) return altKey || !isText || !/[acvxyz]/i.test(key);
    return key !== " " && !isText && !field.matches("select");
  }
  if (key === "Enter") return isCommand || !isText || field.matches("input");
  // A list of results is often steered from its search field.
  if (/^Arrow[UD]/.test(key)) return /^(text|search|checkbox)$/.test(type);
  return type === "checkbox" || !/^(Arrow|Home|End|Backspace|Delete)/.test(key);
}

/** Returns whether the view of an element that listens on the window can be used. */
function isUsable(element: Element): boolean {
  const modal = topModal();
  return (
    !element.closest("[inert]") &&
    isShown(element.parentElement) &&
    (!modal || element.closest("dialog:modal") === modal)
  );
}

function isShown(element: Element | null): boolean {
  if (!element) return true;
  const isFolded = element.matches("details:not([open])");
  return (
    !isFolded && getComputedStyle(element).display !== "none" && isShown(element.parentElement)
  );
}
