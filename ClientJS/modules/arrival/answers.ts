// Brings the history in step with the server's answer to a navigation.

import type { Client } from "../../extensions";
import type { trail } from "../../navigation";

export type NavigatingClient = Client & { trail: typeof trail };

/** Browsers allow some ten changes of history a second, and a bound field can make more. */
const REPLACE_DELAY = 100;

/** `arrive` is called unless the page has only changed its own query. */
export function takeAnswers(
  { commands, trail }: NavigatingClient,
  arrive: (url: URL, isNewPage: boolean) => void,
): void {
  const { writeEntry, setAwaited, loadPage } = trail;
  /** Whether a new page has been mounted that focus has not moved to. */
  let isNewPage = false;
  /** Whether the answer is to nothing that was asked, and names no other place than this page. */
  let isOwnChange = false;
  /** The names in the query that the server knows of. Any other is a script's. */
  const known = new Set(new Map(trail.current.searchParams).keys());

  /** Adds to a new address of this page what the server does not own. */
  function keepOthers(url: URL): void {
    url.hash = location.hash;
    for (const [name, value] of new URLSearchParams(location.search)) {
      if (!known.has(name))
        url.search += `${url.search && "&"}${new URLSearchParams([[name, value]])}`;
    }
  }

  /** Wraps a command so that it is dropped if a later navigation is under way. */
  function answer(act: (url: URL, how: string) => void): (typeof commands)[string] {
    return (_, address, how, answered, isNew) => {
      isNewPage ||= !!isNew;
      const url = new URL(address, location.href);
      for (const [name] of url.searchParams) known.add(name);
      if (trail.awaited && +answered !== trail.ticket) {
        // A query that was written just before a link was followed is what Back should return to.
        if (!trail.isBehind && url.pathname === trail.current.pathname) trail.current = url;
        return;
      }
      isOwnChange = !trail.awaited && !isNewPage && !url.hash && url.pathname === location.pathname;
      if (isOwnChange) keepOthers(url);
      if (trail.awaited?.href.includes("#")) url.hash ||= trail.awaited.hash || "#";
      setAwaited();
      act(url, how);
    };
  }

  commands.navigated = answer((url, how) => {
    if (how === "push" && url.href !== trail.current.href) {
      // The browser would restore a position before the page for it has come.
      history.scrollRestoration = "manual";
      trail.current.hash = location.hash;
      writeEntry();
      history.pushState({ weft: ++trail.entry }, "", url);
    }
    trail.current = url;
    clearTimeout(trail.replacement);
    if (isOwnChange) {
      trail.replacement = setTimeout(writeEntry, REPLACE_DELAY);
      return;
    }
    writeEntry();
    arrive(url, isNewPage);
    isNewPage = false;
    if (how === "pop") trail.scroll?.restore();
  });
  commands.leave = answer(loadPage);
}
