// Shows what an event is going to change at once, until the server has answered it.

import type { Client } from "../../extensions";
import type { Outgoing } from "../../outbox";
import { ATTRIBUTE } from "../../protocol";

export type Guess = (element: Element, name: string, value: string | null) => void;

/**
 * Returns a function that sets an attribute for as long as an event that passes `isAwaited` is on its way.
 * After that the attribute is what the server has last said, so a change that it refuses is undone.
 */
export function guesses(client: Client, isAwaited: (event: Outgoing) => boolean): Guess {
  const truths = new Map<Element, Map<string, string | null>>();

  const setAttribute = client.operations[ATTRIBUTE];
  client.operations[ATTRIBUTE] = (operands: [number, string, string | null]) => {
    const [id, name, value] = operands;
    const own = truths.get(client.lookUp(id).node as Element);
    if (own?.has(name)) own.set(name, value);
    else setAttribute?.(operands as never);
  };

  function settle(): void {
    if (!truths.size || client.outstanding().some(isAwaited)) return;
    for (const [element, own] of truths) {
      // An element that has gone may have been recycled for another row.
      if (client.entryOf(element)?.id === ids.get(element))
        for (const [name, value] of own) write(element, name, value);
    }
    truths.clear();
  }
  const ids = new WeakMap<Element, number | undefined>();
  client.afterFrame.push(() => {
    for (const element of truths.keys()) if (!client.entryOf(element)) truths.delete(element);
    settle();
  });

  return (element, name, value) => {
    if (element.getAttribute(name) === value) return;
    // The event may not have been sent at all.
    if (!truths.size) setTimeout(settle);
    const own = truths.get(element) ?? new Map<string, string | null>();
    if (!own.has(name)) own.set(name, element.getAttribute(name));
    truths.set(element, own);
    ids.set(element, client.entryOf(element)?.id);
    write(element, name, value);
  };
}

function write(element: Element, name: string, value: string | null): void {
  if (value === null) element.removeAttribute(name);
  else element.setAttribute(name, value);
}
