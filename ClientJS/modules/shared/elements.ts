// Finds the elements that controls are made of.

export const FOCUSABLE = "a[href],:is(button,input,select,textarea):enabled,summary,[tabindex]";

/** Returns the element that an event happened in and that matches, if it is of this page or island. */
export function around(event: Event, selector: string): HTMLElement | null {
  const found =
    event.target instanceof Element ? event.target.closest<HTMLElement>(selector) : null;
  return found && document.body.contains(found) ? found : null;
}

export function controlledBy(element: Element): HTMLElement | null {
  return document.getElementById(element.getAttribute("aria-controls") ?? "");
}

export function isRightToLeft(element: Element): boolean {
  return getComputedStyle(element).direction === "rtl";
}

/** Returns a key's name, with the arrows to either side as "Back" and "Forward". */
export function logicalKey(event: KeyboardEvent): string {
  if (!/^Arrow(Left|Right)$/.test(event.key)) return event.key;
  return (event.key === "ArrowRight") === isRightToLeft(event.target as Element)
    ? "Back"
    : "Forward";
}

/** Returns the item that a key leads to, among items that wrap around. `keys` go back and forth. */
export function neighbour<Item>(
  items: Item[],
  current: Item | undefined,
  key: string,
  keys: [string, string],
): Item | undefined {
  const index = items.indexOf(current as Item);
  if (key === "Home") return items[0];
  if (key === "End") return items.at(-1);
  if (key === keys[0]) return items.at(Math.max(index, 0) - 1);
  return key === keys[1] ? items[(index + 1) % items.length] : undefined;
}
