// Puts something of the top layer beside something else, and keeps it in the window.

import type { Client } from "../../extensions";
import { isRightToLeft } from "./elements";

export type Side = "top" | "bottom" | "leading" | "trailing";

const MARGIN = 8;

/** It goes to the other side where that has more room and the preferred one too little. */
export function place(
  popup: HTMLElement,
  anchor: DOMRect,
  side: Side,
  gap = 4,
  isCentred = false,
): void {
  const { style, scrollTop } = popup;
  const { clientWidth, clientHeight } = popup.ownerDocument.documentElement;
  const isMirrored = isRightToLeft(popup);
  Object.assign(style, {
    inset: "0 auto auto 0",
    margin: "0",
    maxHeight: `${clientHeight - 2 * MARGIN}px`,
  });
  const width = popup.offsetWidth;
  let height = popup.offsetHeight;
  let left = isCentred
    ? anchor.left + (anchor.width - width) / 2
    : isMirrored
      ? anchor.right - width
      : anchor.left;
  let top = isCentred ? anchor.top + (anchor.height - height) / 2 : anchor.top - gap;

  const goesAfter = (
    prefersAfter: boolean,
    before: number,
    after: number,
    length: number,
  ): boolean =>
    (prefersAfter ? after : before) >= length + gap + MARGIN ? prefersAfter : after > before;
  if (side === "top" || side === "bottom") {
    const isBelow = goesAfter(side === "bottom", anchor.top, clientHeight - anchor.bottom, height);
    const room = (isBelow ? clientHeight - anchor.bottom : anchor.top) - gap - MARGIN;
    height = Math.min(height, Math.max(room, 120));
    style.maxHeight = `${Math.max(room, 120)}px`;
    top = isBelow ? anchor.bottom + gap : anchor.top - gap - height;
    if (!isCentred && left + width > clientWidth - MARGIN) left = anchor.right - width;
  } else {
    const isRight = goesAfter(
      (side === "trailing") !== isMirrored,
      anchor.left,
      clientWidth - anchor.right,
      width,
    );
    left = isRight ? anchor.right + gap : anchor.left - gap - width;
  }
  const within = (start: number, length: number, all: number): string =>
    `${Math.max(MARGIN, Math.min(start, all - length - MARGIN))}px`;
  style.left = within(left, width, clientWidth);
  style.top = within(top, height, clientHeight);
  popup.scrollTop = scrollTop;
}

/** Calls `update` whenever what a popup stands beside may have moved. */
export function onLayout(client: Client, update: () => void): void {
  client.afterFrame.push(update);
  addEventListener("resize", update);
  addEventListener(
    "scroll",
    ({ target }) => (target as Element).matches?.("[popover]") || update(),
    true,
  );
}
