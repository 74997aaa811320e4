// Brings the history in step with the server's answer to a navigation.

import type { Client } from "../../extensions";
import type { trail } from "../../navigation";
import { restoreScroll } from "../../scroll";

export type NavigatingClient = Client & { trail: typeof trail };

/** Browsers allow some ten changes of history a second, and a bound field can make more. */
const REPLACE_DELAY = 100;

export function takeAnswers({ commands, trail }: NavigatingClient, arrive: () => void): void {
  const { writeEntry, setAwaited, loadPage } = trail;
  /** Whether a new page has been mounted that focus has not moved to. */
  let isNewPage = false;

  /** Wraps a command so that it is dropped if a later navigation is under way. */
  function answer(act: (url: URL, how: string) => void): (typeof commands)[string] {
    return (_, address, how, answered, isNew) => {
      isNewPage ||= !!isNew;
      const url = new URL(address, location.href);
      if (trail.awaited && +answered !== trail.ticket) {
        // A query that was written just before a link was followed is what Back should return to.
        if (!trail.isBehind && url.pathname === trail.current.pathname) trail.current = url;
        return;
      }
      if (trail.awaited?.hash) url.hash ||= trail.awaited.hash;
      setAwaited();
      act(url, how);
    };
  }

  commands.navigated = answer((url, how) => {
    if (how === "push" && url.href !== trail.current.href) {
      // The browser would restore a position before the page for it has come.
      history.scrollRestoration = "manual";
      writeEntry();
      history.pushState({ weft: ++trail.entry }, "", url);
    }
    trail.current = url;
    clearTimeout(trail.replacement);
    if (isNewPage) writeEntry();
    else trail.replacement = setTimeout(writeEntry, REPLACE_DELAY);
    if (isNewPage) arrive();
    isNewPage = false;
    if (how === "pop") restoreScroll(trail.entry);
    else if (url.hash)
      document.getElementById(decodeURIComponent(url.hash.slice(1)))?.scrollIntoView();
  });
  commands.leave = answer(loadPage);
}
