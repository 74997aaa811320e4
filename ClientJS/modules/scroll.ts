// Keeps the scroll positions of each history entry: the window's, and those of all boxes in it.
// Storage outlasts a reload; where it is blocked, pages start at the top.

import type { NavigatingClient } from "./arrival/answers";
import { Axis } from "./lazy/axis";
import { indexOf } from "./lazy/row-index";

/** The selector of a lazy list, the index of its first row in view, and how far in view that starts. */
type Anchor = [list: string, row: number, offset: number];
type Position = [box: string, left: number, top: number, anchor?: Anchor];

/** Rows and pictures may take this many milliseconds to come, counted from the last frame. */
const PATIENCE = 3000;
const LONGEST = 30_000;

export default function start({ trail, afterFrame }: NavigatingClient): void {
  if (trail.scroll) return;
  const all = [...document.querySelectorAll("*")];
  const scrolled = new Set(all.filter((box) => box.scrollLeft || box.scrollTop));
  /** The positions that have not been reached, each with where its box was left at the last try. */
  let wanted = new Map<Position, string | undefined>();
  let deadline = { idle: 0, last: 0 };

  addEventListener(
    "scroll",
    ({ target }) => target instanceof Element && scrolled.add(target),
    true,
  );
  for (const type of ["wheel", "touchstart", "pointerdown", "keydown"]) {
    addEventListener(type, () => wanted.clear(), { capture: true, passive: true });
  }
  afterFrame.push(() => {
    deadline.idle = Date.now() + PATIENCE;
  });

  function approach(positions: typeof wanted): void {
    for (const [position, last] of positions) {
      const [selector, left, top, anchor] = position;
      const box = document.querySelector(selector);
      if (!box) continue;
      const place = () => `${[box.scrollLeft, box.scrollTop]}`;
      // Someone else has scrolled it. A lazy list does that by itself.
      let isDone = !anchor && !!last && last !== place();
      if (anchor) {
        isDone = approachRow(box, anchor);
      } else if (!isDone) {
        box.scrollTo({ left, top, behavior: "instant" });
        isDone = Math.abs(box.scrollLeft - left) + Math.abs(box.scrollTop - top) < 2;
      }
      if (isDone) positions.delete(position);
      else positions.set(position, place());
    }
    if (Date.now() > Math.min(deadline.idle, deadline.last)) positions.clear();
    if (positions.size) setTimeout(approach, 50, positions);
  }

  trail.scroll = {
    save() {
      // A page that is left while it is still on its way keeps the positions that it had.
      if (wanted.size) return wanted.clear();
      for (const box of scrolled) if (!box.isConnected) scrolled.delete(box);
      const boxes = new Set([document.documentElement, ...scrolled]);
      try {
        sessionStorage[`weft${trail.entry}`] = JSON.stringify([...boxes].map(positionOf));
      } catch {}
    },
    restore() {
      wanted.clear();
      try {
        const positions: Position[] = JSON.parse(sessionStorage[`weft${trail.entry}`]);
        wanted = new Map(positions.map((position) => [position, undefined]));
      } catch {}
      deadline = { idle: Date.now() + PATIENCE, last: Date.now() + LONGEST };
      approach(wanted);
    },
  };
}

function selectorOf(element: Element): string {
  const parent = element.parentElement;
  const id = element.getAttribute("id");
  if (!parent) return ":root";
  // Another session gives out Weft's own ids in another order.
  if (id && !id.startsWith("weft-")) return `#${CSS.escape(id)}`;
  return `${selectorOf(parent)}>:nth-child(${[...parent.children].indexOf(element) + 1})`;
}

function rowsOf(list: Element): Element[] {
  return [...list.querySelectorAll(":scope>:not(.weft-held)")];
}

/** In a lazy list a distance is only an estimate, so the row that is in view counts. */
function positionOf(box: Element): Position {
  const position: Position = [selectorOf(box), box.scrollLeft, box.scrollTop];
  for (const list of box.querySelectorAll("[data-weft-lazy]")) {
    const axis = new Axis(list);
    if (axis.scroller(list) !== box) continue;
    const [start] = axis.viewport(box);
    const row = rowsOf(list).find((row) => axis.span(row)[1] > start);
    const offset = row ? axis.span(row)[0] - start : 1;
    if (row && offset <= 0) position[3] = [selectorOf(list), indexOf(row), offset];
  }
  return position;
}

/** Scrolls to a row, or to where it should be. Returns whether it is there. */
function approachRow(box: Element, [selector, index, offset]: Anchor): boolean {
  const list = document.querySelector(selector);
  const rows = list ? rowsOf(list) : [];
  const [first, last] = [rows[0], rows.at(-1)];
  if (!list || !first || !last) return false;
  const axis = new Axis(list);
  const row = rows.find((row) => indexOf(row) === index);
  const pitch = (axis.span(last)[1] - axis.span(first)[0]) / rows.length;
  const distance = (): number =>
    (row ? axis.span(row)[0] : axis.span(first)[0] + (index - indexOf(first)) * pitch) -
    axis.viewport(box)[0] -
    offset;
  axis.scrollBy(box, distance());
  return !!row && Math.abs(distance()) < 2;
}
