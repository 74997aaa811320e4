// Ties code to the elements that carry an attribute, for as long as they are on the page.

import type { Client } from "../../extensions";

export interface Behavior {
  /** Called after every frame that leaves the element on the page. */
  update?(value: string): void;
  teardown?(): void;
}

/** Calls `start` once for each element with the attribute `data-weft-NAME`, now and later. */
export function attach(
  client: Client,
  name: string,
  start: (element: HTMLElement, value: string) => Behavior,
): void {
  const attribute = `data-weft-${name}`;
  const running = new Map<HTMLElement, Behavior>();

  function sync(): void {
    for (const [element, behavior] of running) {
      const value = client.entryOf(element) ? element.getAttribute(attribute) : null;
      if (value !== null) {
        behavior.update?.(value);
      } else {
        running.delete(element);
        behavior.teardown?.();
      }
    }
    for (const element of document.querySelectorAll<HTMLElement>(`[${attribute}]`)) {
      if (running.has(element) || !client.entryOf(element)) continue;
      running.set(element, start(element, element.getAttribute(attribute) as string));
    }
  }

  client.afterFrame.push(sync);
  sync();
}
