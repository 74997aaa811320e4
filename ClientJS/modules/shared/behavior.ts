// Ties code to the elements that carry an attribute, for as long as they are on the page.

import type { Client } from "../../extensions";

export interface Behavior {
  /** This is called after every frame that leaves the element on the page. */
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

  const selector = `[${attribute}]`;
  // Searching the page after every frame would make each frame cost as much as the page is long.
  let mayHaveNew = true;
  const observer = new MutationObserver(note);
  observer.observe(document.body, { subtree: true, childList: true, attributeFilter: [attribute] });

  function note(records: MutationRecord[]): void {
    mayHaveNew ||= records.some(
      ({ type, addedNodes }) =>
        type === "attributes" ||
        [...addedNodes].some(
          (node) => node instanceof Element && node.matches(`${selector},:has(${selector})`),
        ),
    );
  }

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
    note(observer.takeRecords());
    if (!mayHaveNew) return;
    mayHaveNew = false;
    for (const element of document.querySelectorAll<HTMLElement>(selector)) {
      if (running.has(element) || !client.entryOf(element)) continue;
      running.set(element, start(element, element.getAttribute(attribute) as string));
    }
  }

  client.afterFrame.push((isNewEpoch) => {
    mayHaveNew ||= isNewEpoch;
    sync();
  });
  sync();
}
