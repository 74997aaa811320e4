// Makes one island look like a whole page to the client and its modules.
//
// In an island's client and in every module, scripts/bundle turns a few globals, such as
// `document.body`, into members of `scope`. That is the window on a page, and the object below in
// an island. So the client of pages has no code for islands, and neither has a module.

import "../names";
import { anySignal } from "../modules/shared/signals";
import type { Island } from "./island";

declare const island: Island;

const { signal } = island;
let { root } = island;

// A frame that was waiting for a module must not reach an element that the host has back.
signal.addEventListener("abort", () => {
  root = document.createElement("div");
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
    const signals = settings.signal ? anySignal([signal, settings.signal]) : signal;
    target.addEventListener(type, guard, { ...settings, signal: signals });
    // Closing is to an island what leaving is to a page.
    if (type === "pagehide") signal.addEventListener("abort", guard);
  };
}

function remover(target: EventTarget) {
  return (type: string, listener: EventListener, options?: boolean | EventListenerOptions) =>
    target.removeEventListener(type, guards.get(listener) ?? null, options);
}

export const scope = {
  addEventListener: adder(window),
  removeEventListener: remover(window),
  document: {
    addEventListener: adder(document),
    removeEventListener: remover(document),
    querySelectorAll: (selector: string) => root.querySelectorAll(selector),
    baseURI: new URL("/", island.src).href,
    currentScript: { src: island.src, dataset: { limit: island.limit } },
    get body() {
      return root;
    },
    documentElement: {
      append: (node: Node) => root.append(node),
      get dataset() {
        return root.dataset;
      },
    },
  },
};
