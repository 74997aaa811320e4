// Follows links, Back and Forward over the socket, and keeps the history in step with the server.

import { afterFrame, commands, load } from "./extensions";
import { post } from "./outbox";
import { IS_PENDING } from "./protocol";
import { restoreScroll, saveScroll } from "./scroll";

/** Browsers allow some ten changes of history a second, and a bound field can make more. */
const REPLACE_DELAY = 100;

/** Numbers the current history entry. Neighbours differ by one, and documents by a lot. */
let entry: number = history.state?.weft ?? Date.now();
/** The URL of the current entry, which the address bar may be about to get. */
let current = new URL(location.href);
let replacement = 0;
let ticket = 0;
/** The navigation that the server has yet to answer. */
let awaited: URL | undefined;
/** Whether the page on screen is not that of the current entry, after Back or Forward. */
let isBehind = false;
/** Whether a new page has been mounted that focus has not moved to. */
let isNewPage = false;

const target = (url: URL | Location): string => url.pathname + url.search;
const isLive = (): boolean => document.documentElement.dataset.weft === "connected";

/** Notes the scroll position of the current entry. Call it before the page changes. */
export function leaveEntry(): void {
  if (!isBehind) saveScroll(entry);
}

function writeEntry(): void {
  clearTimeout(replacement);
  history.replaceState({ weft: entry }, "", current);
}

function mayLeave(url: URL): boolean {
  return (
    target(url) === target(current) || dispatchEvent(new Event("weft:leave", { cancelable: true }))
  );
}

function setAwaited(url?: URL): void {
  awaited = url;
  isBehind &&= !!url;
  document.body.toggleAttribute(IS_PENDING, !!url);
}

function request(url: URL, how: string): void {
  // It comes while the server answers, so it costs no round trip.
  load("arrival");
  setAwaited(url);
  post({ element: document.body, name: "navigate", values: [target(url), how, `${++ticket}`] });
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
  const hasMoved = target(url) !== target(current);
  if (next === entry) return;
  if (next && !mayLeave(url)) {
    history.go(entry - next);
    return;
  }
  if (next) leaveEntry();
  // An entry with no number is one that the browser has just made for a fragment.
  entry = next ?? entry + 1;
  current = url;
  writeEntry();
  if (!hasMoved && !awaited) {
    if (next) restoreScroll(entry);
  } else if (isLive()) {
    isBehind = true;
    request(url, "pop");
  } else location.reload();
}

function loadPage(url: URL, how: string): void {
  setAwaited();
  if (url.href === location.href) location.reload();
  else if (how === "push") location.assign(url);
  else location.replace(url);
}

/** Wraps a command so that it is dropped if a later navigation is under way. */
function answer(act: (url: URL, how: string) => void): (typeof commands)[string] {
  return (_, address, how, answered, isNew) => {
    isNewPage ||= !!isNew;
    const url = new URL(address, location.href);
    if (awaited && +answered !== ticket) {
      // A query that was written just before a link was followed is what Back should return to.
      if (!isBehind && url.pathname === current.pathname) current = url;
      return;
    }
    if (awaited?.hash) url.hash ||= awaited.hash;
    setAwaited();
    act(url, how);
  };
}

export function startNavigation(): void {
  commands.navigated = answer((url, how) => {
    if (how === "push" && url.href !== current.href) {
      // The browser would restore a position before the page for it has come.
      history.scrollRestoration = "manual";
      writeEntry();
      history.pushState({ weft: ++entry }, "", url);
    }
    current = url;
    clearTimeout(replacement);
    if (isNewPage) writeEntry();
    else replacement = setTimeout(writeEntry, REPLACE_DELAY);
    if (isNewPage) commands.arrive?.(document.body);
    isNewPage = false;
    if (how === "pop") restoreScroll(entry);
    else if (url.hash)
      document.getElementById(decodeURIComponent(url.hash.slice(1)))?.scrollIntoView();
  });
  commands.leave = answer(loadPage);
  // The answer was lost with the socket.
  afterFrame.push((isNewEpoch) => {
    if (isNewEpoch && awaited) loadPage(awaited, "push");
  });

  addEventListener("click", followLink);
  addEventListener("popstate", followHistory);
  addEventListener("pagehide", () => {
    leaveEntry();
    setAwaited();
    history.scrollRestoration = "auto";
  });
  addEventListener("pageshow", () => history.scrollRestoration === "auto" || restoreScroll(entry));
  writeEntry();
}
