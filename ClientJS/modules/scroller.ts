// Scrolls for a `ScrollViewReader`, and holds a box at its `defaultScrollAnchor`.

import type { Client } from "../extensions";
import { Axis } from "./lazy/axis";
import { indexOf } from "./lazy/row-index";
import { attach } from "./shared/behavior";
import { isRightToLeft } from "./shared/elements";

const BOX = ".weft-scroll,.weft-scroller";
/** A visitor within this many pixels of the end counts as being there. */
const SLACK = 8;
/** A lazy row may take this many milliseconds to come. */
const PATIENCE = 5000;

export default function start(client: Client): void {
  let timer = 0;

  const show = (element: Element, block?: string, inline?: string): void => {
    clearTimeout(timer);
    element.scrollIntoView({ block, inline } as ScrollIntoViewOptions);
  };
  client.commands.scrollToView = show;

  client.commands.scrollToRow = (list, index, block, inline) => {
    const deadline = Date.now() + PATIENCE;
    const axis = new Axis(list);
    (function approach(): void {
      const rows = [...list.querySelectorAll(":scope>:not(.weft-held)")];
      const [first, last] = [rows[0], rows.at(-1)];
      const row = rows.find((row) => indexOf(row) === +index);
      if (row) show(row, block, inline);
      if (row || !first || !last || Date.now() > deadline) return;
      const box = axis.scroller(list);
      const [start, end] = axis.span(list);
      const count = Number(list.dataset.weftLazy?.split(" ")[3]);
      // From the rows that are there, the rest are taken to be evenly spaced.
      const isBefore = +index < indexOf(first);
      const [from, to] = isBefore ? [start, axis.span(first)[0]] : [axis.span(last)[1], end];
      const share = isBefore
        ? +index / indexOf(first)
        : (+index - indexOf(last) - 1) / (count - indexOf(last) - 1);
      axis.scrollBy(box, from + (to - from) * share - axis.viewport(box)[0]);
      clearTimeout(timer);
      timer = setTimeout(approach, 50);
    })();
  };
  for (const type of ["wheel", "touchstart", "pointerdown"])
    addEventListener(type, () => clearTimeout(timer), { passive: true });

  attach(client, "scroller", (element, anchor) => {
    const box = element.matches(BOX) ? element : element.querySelector<HTMLElement>(BOX);
    if (!box) return {};
    const [x = 0, y = 0] = anchor.split(" ").map(Number);
    const sign = isRightToLeft(box) ? -1 : 1;
    const room = (): [number, number] => [
      box.scrollWidth - box.clientWidth,
      box.scrollHeight - box.clientHeight,
    ];
    const scroll = (): void => {
      const [across, down] = room();
      if (x) box.scrollLeft = sign * x * across;
      if (y) box.scrollTop = y * down;
    };
    scroll();
    // How far there was to scroll before this frame says whether the visitor was at the end.
    let before = room();
    return {
      update() {
        const wasAtEnd =
          (x === 1 || y === 1) &&
          (x < 1 || sign * box.scrollLeft > Math.min(before[0], room()[0]) - SLACK) &&
          (y < 1 || box.scrollTop > Math.min(before[1], room()[1]) - SLACK);
        if (wasAtEnd) scroll();
        before = room();
      },
    };
  });
}
