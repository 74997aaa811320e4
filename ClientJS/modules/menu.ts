// Opens menus and context menus, and moves through them, with no round trip.

import type { RebuildingClient } from "./rebuild";
import { attach } from "./shared/behavior";
import { around, controlledBy, FOCUSABLE, logicalKey, neighbour } from "./shared/elements";
import { onLayout, place } from "./shared/place";

const OPENER = "[aria-haspopup=menu][data-weft-menu]";
const HOST = "[data-weft-menu]:not([aria-haspopup])";
const ITEM = ".weft-menu-item";
const LONG_PRESS = 500;
/** The pointer may cross another item for this many milliseconds on its way to a submenu. */
const HOVER_DELAY = 150;

interface Level {
  menu: HTMLElement;
  /** The button, or for a context menu the element that gets the focus back. */
  opener: HTMLElement;
  /** Where a context menu was asked for, and the element that has it. */
  context?: { point: DOMRect; host: HTMLElement };
}

export default function start(client: RebuildingClient): void {
  const levels: Level[] = [];
  let timer = 0;
  let typed = { text: "", time: 0 };

  function open(level: Level, first: number): void {
    const { menu, opener, context } = level;
    close(levels.findIndex((other) => other.menu.contains(opener)) + 1);
    levels.push(level);
    menu.togglePopover(true);
    if (!context) opener.setAttribute("aria-expanded", "true");
    position(level);
    (itemsOf(menu).at(first) ?? menu).focus({ preventScroll: true });
  }

  function openFrom(opener: HTMLElement, first = 0): void {
    const menu = controlledBy(opener);
    if (menu) open({ menu, opener }, first);
  }

  /** Closes the menus from a depth on, and gives the focus back if it was in one. */
  function close(depth = 0): void {
    for (const { menu, opener, context } of levels.splice(depth).reverse()) {
      const hadFocus =
        menu.contains(document.activeElement) || document.activeElement?.localName === "body";
      if (menu.isConnected) menu.togglePopover(false);
      if (!context) opener.setAttribute("aria-expanded", "false");
      if (hadFocus) opener.focus({ preventScroll: true });
    }
  }

  function position({ menu, opener, context }: Level): void {
    place(
      menu,
      context?.point ?? opener.getBoundingClientRect(),
      opener.matches(ITEM) ? "trailing" : "bottom",
      context ? 0 : 4,
    );
  }

  /** Returns whether there was a context menu to open. */
  function openContext(target: Element, point?: DOMRect): boolean {
    const row = target.closest<HTMLElement>(".weft-item");
    const own = target.closest<HTMLElement>(HOST);
    const host =
      own && (!row || row.contains(own)) ? own : (row?.querySelector<HTMLElement>(HOST) ?? own);
    const menu = document.getElementById(host?.dataset.weftMenu ?? "");
    if (
      !host ||
      !menu?.querySelector(ITEM) ||
      !client.entryOf(host) ||
      target.matches(":read-write")
    )
      return false;
    const opener = target.closest<HTMLElement>(FOCUSABLE) ?? host;
    const { left, bottom } = opener.getBoundingClientRect();
    open({ menu, opener, context: { point: point ?? new DOMRect(left + 16, bottom), host } }, 0);
    return true;
  }

  // This comes after the item's own listeners, and a link has been followed by then.
  addEventListener("click", (event) => {
    const opener = around(event, OPENER);
    if (!opener) {
      if (around(event, `[role=menu] ${ITEM}`)) close();
      return;
    }
    event.preventDefault();
    if (levels[0]?.opener === opener) close();
    else openFrom(opener);
  });

  addEventListener("contextmenu", (event) => {
    clearTimeout(timer);
    const isInMenu = levels.some(({ menu }) => menu.contains(event.target as Node));
    if (isInMenu || openContext(event.target as Element, new DOMRect(event.clientX, event.clientY)))
      event.preventDefault();
  });

  addEventListener(
    "pointerdown",
    (event) => {
      const target = event.target as Element;
      if (
        levels.some(
          ({ menu, opener, context }) =>
            menu.contains(target) || (!context && opener.contains(target)),
        )
      )
        return;
      close();
      // Safari on a phone has no `contextmenu` event.
      if (event.pointerType === "touch")
        timer = setTimeout(
          openContext,
          LONG_PRESS,
          target,
          new DOMRect(event.clientX, event.clientY),
        );
    },
    true,
  );
  for (const type of ["pointerup", "pointercancel"])
    addEventListener(type, () => clearTimeout(timer), true);

  addEventListener("pointermove", (event) => {
    const item =
      event.pointerType === "mouse" && levels.length
        ? around(event, `[role=menu] ${ITEM}:not(:disabled)`)
        : null;
    if (!item || item === document.activeElement) return;
    item.focus({ preventScroll: true });
    clearTimeout(timer);
    timer = setTimeout(() => {
      if (levels.some(({ opener }) => opener === item) || item !== document.activeElement) return;
      close(levels.findIndex(({ menu }) => menu === item.closest("[role=menu]")) + 1);
      if (!item.matches(OPENER)) return;
      openFrom(item);
      item.focus({ preventScroll: true });
    }, HOVER_DELAY);
  });

  // It captures, so that a key that works a menu reaches nothing else.
  addEventListener(
    "keydown",
    (event) => {
      if (event.ctrlKey || event.metaKey || event.altKey || !(event.target instanceof HTMLElement))
        return;
      if (!(levels.length ? moveWithin(event, event.target) : openByKey(event, event.target)))
        return;
      event.preventDefault();
      event.stopImmediatePropagation();
    },
    true,
  );

  function openByKey({ key, shiftKey }: KeyboardEvent, target: HTMLElement): boolean {
    if (key === "ContextMenu" || (key === "F10" && shiftKey)) return openContext(target);
    if (!/^Arrow(Up|Down)$/.test(key) || !target.matches(OPENER) || !client.entryOf(target))
      return false;
    openFrom(target, key === "ArrowUp" ? -1 : 0);
    return true;
  }

  function moveWithin(event: KeyboardEvent, target: HTMLElement): boolean {
    const key = logicalKey(event);
    const depth = Math.max(
      0,
      levels.findIndex(({ menu }) => menu === target.closest("[role=menu]")),
    );
    const items = itemsOf((levels[depth] as Level).menu);
    if (key === "Tab") {
      close();
      return false;
    }
    if (key === "Escape" || (key === "Back" && depth)) close(depth);
    else if (key === "Forward" && target.matches(OPENER + ITEM)) openFrom(target);
    else if (key === "Enter" || key === " ") target.click();
    else {
      const next =
        key.length === 1
          ? byTyping(items, target, key)
          : neighbour(items, target, key, ["ArrowUp", "ArrowDown"]);
      if (next) close(depth + 1);
      next?.focus();
      return !!next || key.length === 1 || key === "Back" || key === "Forward";
    }
    return true;
  }

  function byTyping(
    items: HTMLElement[],
    current: HTMLElement,
    sign: string,
  ): HTMLElement | undefined {
    const letter = sign.toLowerCase();
    const goesOn = Date.now() - typed.time < 700 && typed.text !== letter;
    typed = { text: (goesOn ? typed.text : "") + letter, time: Date.now() };
    const start = items.indexOf(current) + (goesOn ? 0 : 1);
    return [...items.slice(start), ...items].find((item) =>
      item.textContent?.trim().toLowerCase().startsWith(typed.text),
    );
  }

  client.afterFrame.push((isNewEpoch) => {
    const gone = levels.findIndex(({ menu, opener }) => !menu.isConnected || !opener.isConnected);
    const [lost] = gone < 0 ? [] : levels.slice(gone);
    if (lost) close(gone);
    const successor =
      isNewEpoch &&
      lost &&
      (client.successorOf?.(lost.context?.host ?? lost.opener) as HTMLElement | undefined);
    if (successor && lost.context) openContext(successor, lost.context.point);
    else if (successor) openFrom(successor);
    const top = levels.at(-1)?.menu;
    if (top && document.activeElement?.localName === "body") (itemsOf(top)[0] ?? top).focus();
  });
  onLayout(client, () => levels.forEach(position));

  // The keyboard has to be able to reach whatever has a context menu.
  attach(client, "menu", (host) => {
    if (!host.matches(`${FOCUSABLE},.weft-item *,:has(${FOCUSABLE})`)) host.tabIndex = 0;
    return {};
  });
}

function itemsOf(menu: Element): HTMLElement[] {
  return [...menu.querySelectorAll<HTMLElement>(`${ITEM}:not(:disabled)`)].filter(
    (item) => item.closest("[role=menu]") === menu,
  );
}
