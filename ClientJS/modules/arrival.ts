// What a page load would have done by itself: styles first, scroll, focus, and the title read out.

import { TRIGGERS } from "../protocol";
import { type NavigatingClient, takeAnswers } from "./arrival/answers";
import startHead from "./head";
import { loaded } from "./shared/styles";

/** Screen readers miss text in a live region that has only just been added. */
const ANNOUNCE_DELAY = 100;

export default function start(client: NavigatingClient): void {
  startHead(client);
  // The region lives outside the body, which belongs to the server.
  const announcer = document.documentElement.appendChild(document.createElement("div"));
  announcer.setAttribute("aria-live", "assertive");
  announcer.style.cssText = "position:fixed;top:0;clip-path:inset(50%)";

  client.commands.loadStyles = (_, markup) => loadStyles(markup);
  takeAnswers(client, () => {
    moveToStart();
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

/** Adds the stylesheets in a head's markup that the page lacks, and waits for them. */
async function loadStyles(markup: string): Promise<void> {
  const links = new Range().createContextualFragment(markup).querySelectorAll("[rel=stylesheet]");
  await Promise.all(
    [...(links as NodeListOf<HTMLElement>)].map(
      (link) =>
        [...document.head.children].some((other) => other.isEqualNode(link)) ||
        loaded(document.head.appendChild(link)),
    ),
  );
}

function moveToStart(): void {
  const find = (selector: string) => document.querySelector<HTMLElement>(selector);
  const start = find("[autofocus]") ?? find("main h1") ?? find("h1") ?? document.body;
  if (start.tabIndex < 0) {
    start.tabIndex = -1;
    start.addEventListener("blur", () => start.removeAttribute("tabindex"), { once: true });
  }
  start.focus();
  scrollTo({ left: 0, top: 0, behavior: "instant" });
}
