// Reads key presses, for the client and for the module that runs client actions.

/**
 * Returns whether a key belongs to an input method. Safari sends the Enter that ends a composition
 * after that has ended, and only its code shows it.
 */
export function isComposing(event: Event): boolean {
  return event instanceof KeyboardEvent && (event.isComposing || event.keyCode === 229);
}

/** Returns whether a trigger's name, with any key filter, is for this event. */
export function matches(name: string, event: Event): boolean {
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

export function modifiers(event: KeyboardEvent | MouseEvent, countsShift = true): string {
  return (
    (event.ctrlKey ? "ctrl+" : "") +
    (event.altKey ? "alt+" : "") +
    (event.metaKey ? "meta+" : "") +
    (event.shiftKey && countsShift ? "shift+" : "")
  );
}
