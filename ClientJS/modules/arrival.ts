// What a page load would have done by itself: styles first, scroll, focus, and the title read out.

import { TRIGGERS } from "../protocol";
import { type NavigatingClient, takeAnswers } from "./arrival/answers";
import startHead from "./head";
import startScroll from "./scroll";

/** Screen readers miss text in a live region that has only just been added. */
const ANNOUNCE_DELAY = 100;

export default function start(client: NavigatingClient): void {
  startHead(client);
  startScroll(client);
  // The region lives outside the body, which belongs to the server.
  const announcer = document.documentElement.appendChild(document.createElement("div"));
  announcer.setAttribute("aria-live", "assertive");
  announcer.style.cssText = "position:fixed;top:0;clip-path:inset(50%)";

  /** The element that holds the new page. */
  let holder: Element | null = null;
  client.commands.scrollToStart = (element) => {
    holder = element;
  };
  takeAnswers(client, (url, isNewPage) => {
    for (; holder && isNewPage; holder = holder.parentElement) {
      holder.scrollTo({ left: 0, top: 0, behavior: "instant" });
    }
    showFragment(url);
    if (!isNewPage) return;
    if (!document.querySelector(":target")) focusStart();
    // This page may come with no client when it is loaded again, and would then need history.ts.
    if (!document.querySelector(`[${TRIGGERS}]`)) {
      // biome-ignore lint/suspicious/noDocumentCookie: The Cookie Store API needs HTTPS.
      document.cookie = "weft-history=1;path=/;samesite=lax";
    }
    // The region is emptied first, or a page with the last one's title would go unannounced.
    announcer.textContent = "";
    setTimeout(() => announcer.replaceChildren(document.title), ANNOUNCE_DELAY);
  });
}

/** Has the browser go to the fragment, since nothing else sets `:target` or opens what hides it. */
function showFragment(url: URL): void {
  if (!url.hash && !document.querySelector(":target")) return;
  const { state } = history;
  const hide = (event: Event): void => event.stopImmediatePropagation();
  addEventListener("popstate", hide, true);
  // No element has this id.
  location.replace(url.hash ? url : `${url.href.replace(/#$/, "")}#%20`);
  history.replaceState(state, "", url);
  removeEventListener("popstate", hide, true);
}

function focusStart(): void {
  const find = (selector: string) => document.querySelector<HTMLElement>(selector);
  for (const element of document.querySelectorAll<HTMLElement>("[autofocus]")) {
    element.focus();
    if (element === document.activeElement) return;
  }
  const start = find("main h1") ?? find("h1") ?? document.body;
  if (start.tabIndex < 0) {
    start.tabIndex = -1;
    start.addEventListener("blur", () => start.removeAttribute("tabindex"), { once: true });
  }
  start.focus({ preventScroll: true });
}
