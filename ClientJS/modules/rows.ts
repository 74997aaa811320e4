// Selects and opens the rows of lists and tables. A choice shows at once, and the server has the last word.

import type { Client } from "../extensions";
import { indexOf } from "./lazy/row-index";
import { attach } from "./shared/behavior";
import { around, FOCUSABLE, logicalKey } from "./shared/elements";
import { guesses } from "./shared/guesses";

const GRID = "[data-weft-rows]";
const ROW = ".weft-item";
const EVENT = "weft-select";
const PAGE = 10;

type Choice = "only" | "add" | "remove" | "range" | "addRange";

export default function start(client: Client): void {
  const guess = guesses(client, ({ name }) => name === EVENT);
  /** The row that a range starts from, and its position, since a lazy row may go. */
  const anchors = new WeakMap<Element, { row: HTMLElement; position: number }>();
  /** A jump to the end of a lazy list, which waits for that row to come. */
  let jump: (() => boolean) | undefined;

  const gridOf = (row: Element): HTMLElement => row.closest(GRID) as HTMLElement;
  const rowsOf = (grid: Element): HTMLElement[] =>
    [...grid.querySelectorAll<HTMLElement>(ROW)].filter((row) => gridOf(row) === grid);
  const isMultiple = (grid: Element): boolean => grid.ariaMultiSelectable === "true";
  const isSelected = (row: Element): boolean => row.ariaSelected === "true";
  const isLazy = (row: Element): boolean => row.hasAttribute("aria-rowindex");
  const isEnabled = (element: Element): boolean => !element.hasAttribute("data-weft-disabled");
  const tell = (element: Element, request: string): boolean =>
    client.post({ element, name: EVENT, values: [request] });

  function show(grid: Element, wanted: (row: HTMLElement, position: number) => boolean): void {
    const rows = rowsOf(grid);
    for (const [index, row] of rows.entries()) {
      if (!row.ariaSelected) continue;
      const state = `${wanted(row, isLazy(row) ? indexOf(row) : index)}`;
      const box = row.querySelector(".weft-check");
      guess(row, "aria-selected", state);
      if (box) guess(box, "aria-checked", state);
    }
    const all = grid.querySelector("thead .weft-check");
    if (all)
      guess(
        all,
        "aria-checked",
        rows.every(isSelected) ? "true" : rows.some(isSelected) ? "mixed" : "false",
      );
  }

  function choose(row: HTMLElement, choice: Choice): void {
    const grid = gridOf(row);
    if (!row.ariaSelected || !isEnabled(row) || !tell(row, choice)) return;
    const rows = rowsOf(grid);
    const positionOf = (each: HTMLElement): number =>
      isLazy(each) ? indexOf(each) : rows.indexOf(each);
    const here = positionOf(row);
    const known = anchors.get(grid);
    const first =
      known && rows.includes(known.row) && !isLazy(row)
        ? known.row
        : (rows.find(isSelected) ?? row);
    const isRange = /range/i.test(choice);
    const anchor = !isRange
      ? { row, position: here }
      : known && isLazy(row)
        ? known
        : { row: first, position: positionOf(first) };
    anchors.set(grid, anchor);
    const keepsOthers = choice !== "only" && choice !== "range";
    show(grid, (each, position) =>
      (position - here) * (position - anchor.position) <= 0
        ? choice !== "remove"
        : keepsOthers && isSelected(each),
    );
  }

  function chooseAll(grid: Element, isWanted: boolean): void {
    if (isEnabled(grid) && tell(grid, isWanted ? "all" : "none")) show(grid, () => isWanted);
  }

  function setExpanded(row: HTMLElement, isOpen: boolean): void {
    if (row.ariaExpanded === `${!isOpen}` && tell(row, isOpen ? "expand" : "collapse"))
      guess(row, "aria-expanded", `${isOpen}`);
  }

  const toggling = (row: Element): Choice => (isSelected(row) ? "remove" : "add");

  /** Returns the row of an event, unless a control in that row has the event for itself. */
  function rowOf(event: Event): HTMLElement | null {
    const row = around(event, ROW);
    return row && around(event, `${FOCUSABLE},label`)?.matches(`${ROW},.weft-check`) ? row : null;
  }

  addEventListener("click", (event) => {
    const all = around(event, `${GRID} thead .weft-check`);
    if (all) return chooseAll(gridOf(all), all.ariaChecked !== "true");
    const row = rowOf(event);
    if (!row) return;
    row.focus({ preventScroll: true });
    if (row.ariaExpanded && (!row.ariaSelected || around(event, ".weft-twisty")))
      return setExpanded(row, row.ariaExpanded !== "true");
    const adds = event.ctrlKey || event.metaKey || !!around(event, ".weft-check,.weft-check-cell");
    if (event.shiftKey && isMultiple(gridOf(row))) choose(row, adds ? "addRange" : "range");
    // The second click of a double click would send the same again.
    else if (adds || event.detail < 2)
      choose(
        row,
        !adds ? "only" : isMultiple(gridOf(row)) || isSelected(row) ? toggling(row) : "only",
      );
  });
  // Shift would select the text between the rows.
  addEventListener(
    "mousedown",
    (event) => event.shiftKey && rowOf(event) && event.preventDefault(),
  );
  addEventListener("dblclick", (event) => {
    const row = rowOf(event);
    if (row?.matches(".weft-opens") && !around(event, ".weft-check,.weft-check-cell,.weft-twisty"))
      tell(row, "open");
  });

  addEventListener(
    "keydown",
    (event) => {
      const row = event.target as HTMLElement;
      if (
        !event.defaultPrevented &&
        !event.altKey &&
        around(event, ROW) === row &&
        handle(event, row)
      )
        event.preventDefault();
    },
    true,
  );

  function handle(event: KeyboardEvent, row: HTMLElement): boolean {
    const grid = gridOf(row);
    const rows = rowsOf(grid).filter((each) => each === row || !each.matches(".weft-held"));
    const index = rows.indexOf(row);
    const isCommand = event.ctrlKey || event.metaKey;
    const key = logicalKey(event);

    function moveTo(next: HTMLElement | undefined): boolean {
      next?.focus();
      if (next && event.shiftKey && isMultiple(grid)) choose(next, "range");
      else if (next && !isCommand) choose(next, "only");
      return true;
    }

    jump = undefined;
    const step = { ArrowDown: 1, ArrowUp: -1, PageDown: PAGE, PageUp: -PAGE }[key];
    if (step) {
      const next = rows[Math.max(0, Math.min(rows.length - 1, index + step))];
      return moveTo(next === row ? undefined : next);
    }
    if (key === "Home" || key === "End") {
      jump = () => {
        const [, first, end, count] =
          grid.querySelector("[data-weft-lazy]")?.getAttribute("data-weft-lazy")?.split(" ") ?? [];
        const hasCome = key === "Home" ? !Number(first) : end === count;
        return (
          hasCome &&
          moveTo(
            rowsOf(grid)
              .filter((each) => !each.matches(".weft-held"))
              .at(key === "Home" ? 0 : -1),
          )
        );
      };
      // Otherwise the module `lazy` takes the key, and scrolls there.
      if (!jump()) return false;
      jump = undefined;
    } else if (key === "Forward" && row.ariaExpanded) {
      if (row.ariaExpanded === "false") setExpanded(row, true);
      else if (Number(rows[index + 1]?.ariaLevel) > Number(row.ariaLevel)) moveTo(rows[index + 1]);
    } else if (key === "Back" && row.ariaLevel) {
      if (row.ariaExpanded === "true") setExpanded(row, false);
      else
        moveTo(
          rows
            .slice(0, index)
            .reverse()
            .find((each) => Number(each.ariaLevel) < Number(row.ariaLevel)),
        );
    } else if (key === " ") {
      choose(row, !isMultiple(grid) ? "only" : event.shiftKey ? "addRange" : toggling(row));
    } else if (key === "Enter" && !isCommand) {
      if (row.matches(".weft-opens")) tell(row, "open");
      else if (row.ariaExpanded) setExpanded(row, row.ariaExpanded !== "true");
      else if (row.querySelector("a[href]")) row.querySelector<HTMLElement>("a[href]")?.click();
      else return false;
    } else if (
      (key === "Delete" || key === "Backspace") &&
      row.querySelector(".weft-delete:enabled")
    ) {
      tell(row, "delete");
    } else if (key.toLowerCase() === "a" && isCommand && isMultiple(grid)) chooseAll(grid, true);
    else if (key === "Escape" && isMultiple(grid) && rows.some(isSelected)) chooseAll(grid, false);
    else return false;
    return true;
  }

  // One row of a grid is a stop of the Tab key.
  attach(client, "rows", (grid) => {
    let stop: HTMLElement | undefined;
    let focusedAt = -1;
    function update(): void {
      const focused = document.activeElement?.closest<HTMLElement>(ROW);
      const own = focused && gridOf(focused) === grid ? focused : undefined;
      const isStopGone = !stop || !client.entryOf(stop) || stop.tabIndex !== 0;
      if (!isStopGone && (!own || own === stop)) return;
      const rows = rowsOf(grid);
      // The focus goes on to a neighbour of a row that has been deleted.
      const heir =
        isStopGone && focusedAt >= 0 && document.activeElement?.localName === "body"
          ? (rows[focusedAt] ?? rows.at(-1))
          : undefined;
      stop = own ?? heir ?? rows.find(isSelected) ?? rows[0];
      for (const row of rows)
        if (row.tabIndex !== (row === stop ? 0 : -1)) row.tabIndex = row === stop ? 0 : -1;
      focusedAt = own ? rows.indexOf(own) : -1;
      heir?.focus();
    }
    grid.addEventListener("focusin", () => {
      stop = undefined;
      update();
    });
    const forget = (): void => {
      focusedAt = -1;
    };
    addEventListener("pointerdown", forget, true);
    update();
    return { update, teardown: () => removeEventListener("pointerdown", forget, true) };
  });
  client.afterFrame.push(() => {
    if (jump?.()) jump = undefined;
  });
}
