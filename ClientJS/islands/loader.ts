// The script that a host's page includes. It keeps one client running for each island's element.

import type { Island } from "./island";

const ATTRIBUTE = "data-weft-island";
const IS_LOADED = Symbol.for("weft.islands");

// The server fills these in. The name changes with each version of the client.
const src = new URL("ISLAND_CLIENT_NAME", (document.currentScript as HTMLScriptElement).src).href;
const limit = "MESSAGE_LIMIT";

function watch(start: (island: Island) => void): void {
  const running = new Map<HTMLElement, { token: string; close(): void }>();
  let count = 0;

  function open(root: HTMLElement, token: string): void {
    const controller = new AbortController();
    const fallback = [...root.childNodes];
    running.set(root, {
      token,
      close() {
        controller.abort();
        root.removeAttribute("data-weft");
        root.replaceChildren(...fallback);
      },
    });
    start({ root, token, number: ++count, src, limit, signal: controller.signal });
  }

  function sync(): void {
    for (const [root, { token, close }] of running) {
      if (root.isConnected && root.getAttribute(ATTRIBUTE) === token) continue;
      running.delete(root);
      close();
    }
    for (const root of document.querySelectorAll<HTMLElement>(`[${ATTRIBUTE}]`)) {
      if (!running.has(root)) open(root, root.getAttribute(ATTRIBUTE) as string);
    }
  }

  new MutationObserver(sync).observe(document, {
    subtree: true,
    childList: true,
    attributeFilter: [ATTRIBUTE],
  });
  sync();
}

function explain(error: unknown): void {
  console.error(
    `Weft: no island can load. Is ${location.origin} among the app's islandHosts?`,
    error,
  );
}

// A host may well write the script beside each island.
if (!(IS_LOADED in window)) {
  Object.assign(window, { [IS_LOADED]: true });
  import(src).then(({ default: start }) => {
    if (document.readyState !== "loading") watch(start);
    else document.addEventListener("DOMContentLoaded", () => watch(start));
  }, explain);
}
