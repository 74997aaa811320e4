// Makes one island look like a whole page to the client and its modules.
//
// For islands, scripts/bundle wraps each bundle in a function that runs once for each of them, and
// puts these exports in place of the globals that they are named after. So the client of pages has
// no code for islands, and neither has a module.

import type { Island } from "./island";

declare const island: Island;

const { signal } = island;
let { root } = island;
let { dataset } = root;

// A frame that was waiting for a module must not reach an element that the host has back.
signal.addEventListener("abort", () => {
  root = document.createElement("div");
  dataset = root.dataset;
});

const guards = new WeakMap<EventListener, EventListener>();

/** An island hears what happens in it, and what happens to the whole window, such as scrolling. */
function isHeard(event: Event): boolean {
  return (
    !(event.target instanceof Element) ||
    event.type === "scroll" ||
    event.composedPath().includes(root)
  );
}

function adder(target: EventTarget) {
  return (type: string, listener: EventListener, options?: boolean | AddEventListenerOptions) => {
    const guard = guards.get(listener) ?? ((event) => isHeard(event) && listener(event));
    guards.set(listener, guard);
    const settings = typeof options === "object" ? options : { capture: options };
    const signals = settings.signal ? AbortSignal.any([signal, settings.signal]) : signal;
    target.addEventListener(type, guard, { ...settings, signal: signals });
    // Closing is to an island what leaving is to a page.
    if (type === "pagehide") signal.addEventListener("abort", guard);
  };
}

function remover(target: EventTarget) {
  return (type: string, listener: EventListener, options?: boolean | EventListenerOptions) =>
    target.removeEventListener(type, guards.get(listener) ?? null, options);
}

const addToWindow = adder(window);
const addToDocument = adder(document);
const removeFromWindow = remover(window);
const removeFromDocument = remover(document);
const findAll = (selector: string) => root.querySelectorAll(selector);
const append = (node: Node) => root.append(node);
const script = { src: island.src, dataset: { limit: island.limit } };
const base = new URL("/", island.src).href;

export {
  addToDocument as "document.addEventListener",
  addToWindow as "addEventListener",
  append as "document.documentElement.append",
  base as "document.baseURI",
  dataset as "document.documentElement.dataset",
  findAll as "document.querySelectorAll",
  removeFromDocument as "document.removeEventListener",
  removeFromWindow as "removeEventListener",
  root as "document.body",
  script as "document.currentScript",
};
