// Follows links, Back and Forward over the socket, and keeps the history in step with the server.

import { afterFrame, client, load } from "./extensions";
import { post } from "./outbox";
import { IS_PENDING } from "./protocol";

/** Where the tab is in its history. The module `arrival` acts on the server's answers. */
export const trail = {
  /** The current history entry's number. Neighbours differ by one, and documents by a lot. */
  entry: (history.state?.weft ?? Date.now()) as number,
  /** The URL of the current entry, which the address bar may be about to get. */
  current: new URL(location.href),
  replacement: 0,
  ticket: 0,
  /** The navigation that the server has yet to answer. */
  awaited: undefined as URL | undefined,
  /** Whether the page on screen is not that of the current entry, after Back or Forward. */
  isBehind: false,
  writeEntry,
  setAwaited,
  loadPage,
  request,
  /** The module `scroll` brings these, once anything has been scrolled. */
  scroll: undefined as { save(): void; restore(): void } | undefined,
};

const target = (url: URL | Location): string => url.pathname + url.search;
const isLive = (): boolean => document.documentElement.dataset.weft === "connected";

/** Notes the scroll position of the current entry. Call it before the page changes. */
export function leaveEntry(): void {
  if (!trail.isBehind) trail.scroll?.save();
}

function writeEntry(): void {
  clearTimeout(trail.replacement);
  // A script may have state of its own there. One that is no plain object has no room for ours.
  const state = history.state ?? {};
  const own = state.constructor === Object ? { ...state, weft: trail.entry } : state;
  history.replaceState(own, "", trail.current);
}

function mayLeave(url: URL): boolean {
  return (
    target(url) === target(trail.current) ||
    dispatchEvent(new Event("weft:leave", { cancelable: true }))
  );
}

function setAwaited(url?: URL): void {
  trail.awaited = url;
  trail.isBehind &&= !!url;
  document.body.toggleAttribute(IS_PENDING, !!url);
}

function request(url: URL, how: string): void {
  // The module loads while the server answers, so it costs no round trip.
  load("arrival");
  setAwaited(url);
  post({
    element: document.body,
    name: "navigate",
    values: [target(url), how, `${++trail.ticket}`],
  });
}

function followLink(event: MouseEvent): void {
  const link = event.composedPath().find((node) => node instanceof HTMLAnchorElement);
  if (
    event.defaultPrevented ||
    event.button ||
    event.ctrlKey ||
    event.metaKey ||
    event.shiftKey ||
    event.altKey ||
    !link?.href.startsWith(`${location.origin}/`) ||
    link.matches("[target],[download],[rel~=external]") ||
    !isLive()
  )
    return;
  const url = new URL(link.href);
  leaveEntry();
  if (link.href.includes("#") && target(url) === target(location)) return;
  event.preventDefault();
  if (mayLeave(url)) request(url, "push");
}

function followHistory(): void {
  const url = new URL(location.href);
  const next: number | undefined = history.state?.weft;
  const hasMoved = target(url) !== target(trail.current);
  if (next === trail.entry) return;
  if (next && !mayLeave(url)) {
    history.go(trail.entry - next);
    return;
  }
  if (next) leaveEntry();
  // An entry with no number is one that the browser has just made for a fragment.
  trail.entry = next ?? trail.entry + 1;
  trail.current = url;
  writeEntry();
  if (!hasMoved && !trail.awaited) {
    if (next) trail.scroll?.restore();
  } else if (isLive()) {
    trail.isBehind = true;
    request(url, "pop");
  } else location.reload();
}

function loadPage(url: URL, how: string): void {
  setAwaited();
  if (url.href === location.href) location.reload();
  else if (how === "push") location.assign(url);
  else location.replace(url);
}

export function startNavigation(): void {
  Object.assign(client, { trail });
  // The answer was lost with the session.
  afterFrame.push((isNewEpoch) => {
    if (isNewEpoch && trail.awaited) loadPage(trail.awaited, "push");
  });

  addEventListener("click", followLink);
  addEventListener("popstate", followHistory);
  addEventListener("pagehide", () => {
    leaveEntry();
    setAwaited();
    history.scrollRestoration = "auto";
  });
  addEventListener("scroll", () => load("scroll"), { capture: true, once: true });
  if (history.state?.weft) {
    document.addEventListener("DOMContentLoaded", () =>
      load("scroll").then(() => trail.scroll?.restore()),
    );
  }
  writeEntry();
}
