// One lazy container: the space that stands for its unmounted rows, and the visitor's place in it.

import type { Client } from "../../extensions";
import { Axis } from "./axis";
import { Demand } from "./demand";
import { Recycler } from "./recycler";
import { indexOf } from "./row-index";
import { Ruler } from "./ruler";

/** Browsers cut elements off at about twice this many pixels. Longer lists are scaled to fit. */
const LONGEST = 8e6;
/** The share by which the space before the rows may be off its estimate. */
const GIVE = 0.25;

/** What the server says in `data-weft-lazy`. docs/protocol.md describes it. */
export type State = Record<"ticket" | "start" | "end" | "count" | "shift", number>;

/** What the visitor sees. Offsets count from the start of the container. */
export interface Place {
  scroller: Element;
  /** The scroller's own position. */
  position: number;
  /** Where the viewport starts, and how long it is. */
  offset: number;
  size: number;
  length: number;
  /** The line at the start of the viewport, with its fraction. */
  line: number;
  lastMountedLineInView: number;
  lanes: number;
  /** The average length of the mounted lines. */
  pitch: number;
  shift: number;
  /** Whether the end is in view, but its rows have yet to come. */
  awaitsEnd: boolean;
  /** The rows in view, with their offsets. */
  anchors: [Element, number][];
  focus: Element | null;
}

export class LazyRows {
  readonly recycler = new Recycler();
  /** What tells this list from others after a rebuild. */
  readonly name: string;
  readonly #axis: Axis;
  readonly #demand: Demand;
  readonly #observer = new ResizeObserver(() => this.#didResize());
  #place?: Place;
  /** The length that an unmounted line is taken to have, and how many lines that is based on. */
  #estimate = { pitch: 44, sample: 0, lanes: 0 };
  #before = 0;
  /** The row that last had the focus or was pressed, since a press may not move the focus. */
  #lastUsed: Element | undefined;

  constructor(
    client: Client,
    readonly box: HTMLElement,
  ) {
    this.name = `${location.pathname}#${box.closest("[id]")?.getAttribute("id")}`;
    this.#axis = new Axis(box);
    this.#demand = new Demand(client, box);
    const entry = client.entryOf(box);
    if (entry) entry.copy = (template) => this.recycler.copy(template);
    box.addEventListener("pointerdown", ({ target }) => {
      this.#lastUsed = this.#rowAround(target as Node);
    });
  }

  /** Starts where the visitor is, or was in the list that this one replaces. */
  start(predecessor?: LazyRows): void {
    const place = predecessor ? predecessor.#place : undefined;
    if (predecessor && place) {
      this.#estimate = predecessor.#estimate;
      this.#place = { ...place, shift: this.#state.shift, focus: document.activeElement };
    } else {
      this.notePlace();
    }
    this.#settle();
    this.#observer.observe(this.box);
  }

  stop(): void {
    this.#observer.disconnect();
  }

  didPatch(): void {
    this.recycler.collect();
    this.#settle();
  }

  didScroll(): void {
    this.notePlace();
    if (this.#place) this.#demand.noteScroll(this.#place);
    this.#review();
  }

  /** Scrolls to an edge, if this list's scroller is the one that a key in `target` would move. */
  jump(target: Element, toEnd: boolean): boolean {
    const scroller = this.#axis.scroller(target);
    if (scroller !== this.#place?.scroller) return false;
    this.#axis.scrollToEdge(scroller, toEnd);
    return true;
  }

  notePlace(): void {
    // A rebuild has taken the element away, and its successor wants the last place.
    if (!this.box.isConnected) return;
    const layout = this.#measure();
    this.#place = undefined;
    if (!layout) return;
    const { origin, length, rows, edges, firstLine, lineCount, lanes, pitch } = layout;
    const { end, count, shift } = this.#state;
    const scroller = this.#axis.scroller(this.box);
    const [viewStart, size] = this.#axis.viewport(scroller);
    const offset = viewStart - origin;
    const ruler = new Ruler(firstLine, edges, lineCount, length);
    const anchors = rows.flatMap((row, index): Place["anchors"] => {
      const [start = 0, stop = 0] = edges.slice(Math.floor(index / lanes));
      return stop > offset && start < offset + size ? [[row, start]] : [];
    });
    const seenUntil = Math.min(offset + size, edges.at(-1) ?? 0);
    this.#place = {
      scroller,
      position: this.#axis.position(scroller),
      offset,
      size,
      length,
      line: ruler.lineAt(offset),
      lastMountedLineInView: anchors.length ? ruler.lineAt(seenUntil) : 0,
      lanes,
      pitch,
      shift,
      awaitsEnd: end < count && offset + size > length - 2,
      anchors,
      focus: document.activeElement,
    };
    if (this.#place.awaitsEnd && offset > 0) this.#place.line = lineCount;
  }

  get #state(): State {
    const values = this.box.getAttribute("data-weft-lazy")?.split(" ").map(Number) ?? [];
    const [ticket = 0, start = 0, end = 0, count = 0, shift = 0] = values;
    return { ticket, start, end, count, shift };
  }

  /** Returns the mounted rows as they are laid out, or nothing while the container is not shown. */
  #measure() {
    if (!this.box.getClientRects().length) return undefined;
    const { start, count } = this.#state;
    const lanes = this.#axis.lanes(this.box);
    const [origin, boxEnd] = this.#axis.span(this.box);
    const rows = [...this.box.querySelectorAll(":scope>:not(.weft-held)")];
    const spans = rows.filter((_, index) => index % lanes === 0).map((row) => this.#axis.span(row));
    const edges = [...spans.map(([from]) => from), spans.at(-1)?.[1] ?? origin].map(
      (edge) => edge - origin,
    );
    const extent = (edges.at(-1) ?? 0) - (edges[0] ?? 0);
    // Lines are measured from start to start, which counts the gaps of a grid.
    const pitch = spans.length > 1 && ((edges.at(-2) ?? 0) - (edges[0] ?? 0)) / (spans.length - 1);
    return {
      origin,
      length: boxEnd - origin,
      rows,
      edges,
      extent,
      lanes,
      firstLine: Math.floor(start / lanes),
      lineCount: Math.ceil(count / lanes),
      pitch: Math.max(4, pitch || extent || this.#estimate.pitch),
    };
  }

  /** A row may change its size by itself, as when its picture arrives. */
  #didResize(): void {
    if (!this.box.getClientRects().length) {
      this.#place = undefined;
      return;
    }
    const place = this.#place;
    if (place) {
      const [start, end] = this.#axis.span(this.box);
      const isSame =
        Math.abs(end - start - place.length) < 0.5 && this.#axis.lanes(this.box) === place.lanes;
      if (isSame) return;
      place.offset += this.#axis.position(place.scroller) - place.position;
    }
    // An observer that resizes its own element from its callback is reported as a loop.
    this.#observer.disconnect();
    this.#settle();
    requestAnimationFrame(() => this.box.isConnected && this.#observer.observe(this.box));
  }

  /** Sizes the space around the rows, so that what the visitor saw stays where it was. */
  #settle(): void {
    const place = this.#place;
    // A patch that moves the focus may mean to scroll.
    const focus = document.activeElement;
    const movedFocus = focus !== place?.focus && focus?.localName !== "body";
    const kept = place && place.offset > 0 && !movedFocus ? place : undefined;
    // Were the container shorter for a moment, the browser would clamp the scroll position.
    if (kept) this.#pad(this.#before, kept.length);
    const layout = this.#measure();
    if (!layout) return;

    const { origin, edges, extent, firstLine, lineCount, lanes, pitch } = layout;
    const sample = edges.length - 1;
    // Each change of the estimate moves the scroll bar, so it takes a much better one.
    if (sample > this.#estimate.sample * 4 || lanes !== this.#estimate.lanes) {
      this.#estimate = { pitch, sample, lanes };
    }
    const unit = Math.min(this.#estimate.pitch, LONGEST / lineCount);
    const before = firstLine * unit;
    const after = Math.max(0, lineCount - firstLine - sample) * unit;

    if (kept) {
      const moved = before - (edges[0] ?? 0);
      const length = before + extent + after;
      const planned = edges.map((edge) => edge + moved);
      const ruler = new Ruler(firstLine, planned, lineCount, length);
      const anchor = findAnchor(kept, layout.rows);
      const line = (kept.line * kept.lanes + this.#state.shift - kept.shift) / lanes;
      const isAtEnd = kept.awaitsEnd || kept.offset >= kept.length;
      let wanted = ruler.offsetOf(line);
      if (isAtEnd) wanted = length - (kept.length - kept.offset);
      else if (anchor)
        wanted = this.#axis.span(anchor[0])[0] - origin + moved - (anchor[1] - kept.offset);

      const scroller = kept.scroller.isConnected ? kept.scroller : this.#axis.scroller(this.box);
      const error = wanted - (this.#axis.viewport(scroller)[0] - origin);
      // Setting the position stops a fling, so the space takes up the error where it can.
      const share = Math.min(1, wanted / before);
      const isAbsorbed = Math.abs(error) < before * share * GIVE;
      const position = this.#axis.position(scroller);
      this.#pad(isAbsorbed ? before - error / share : before, after);
      const rest = position + (isAbsorbed ? 0 : error) - this.#axis.position(scroller);
      // A box that has only now got something to scroll has not grown, so what is around it stays.
      const isStillScroller = this.#axis.scroller(this.box) === scroller;
      if (Math.abs(rest) >= 0.5 && isStillScroller) this.#axis.scrollBy(scroller, rest);
    } else {
      this.#pad(before, after);
    }
    this.#placeHeldRow(unit, extent);
    this.notePlace();
    this.#review();
  }

  #pad(before: number, after: number): void {
    this.#before = before;
    this.box.style.setProperty("--weft-before", `${before}px`);
    this.box.style.setProperty("--weft-after", `${after}px`);
  }

  /** Puts the focused row about where it belongs, so that typing in it scrolls back there. */
  #placeHeldRow(unit: number, extent: number): void {
    const row = this.box.querySelector(":scope>.weft-held:not(.weft-section-header)");
    if (!row) return;
    const [index, { start, end }, { lanes }] = [indexOf(row), this.#state, this.#estimate];
    const offset =
      index < start
        ? (this.#before * index) / start
        : this.#before + extent + Math.floor((index - end) / lanes) * unit;
    this.box.style.setProperty("--weft-held", `${offset}px`);
  }

  #review(): void {
    const held = this.#rowInUse();
    if (this.#place) this.#demand.review(this.#state, this.#place, held && indexOf(held));
  }

  /** The row with the focus, or the one that a modal dialog took it from and may belong to. */
  #rowInUse(): Element | undefined {
    const focused = this.#rowAround(document.activeElement);
    if (focused) this.#lastUsed = focused;
    if (focused || this.#lastUsed?.parentNode !== this.box) return focused;
    const dialogs = [...document.getElementsByTagName("dialog")];
    const isCovered = dialogs.some((dialog) => dialog.open && !dialog.contains(this.box));
    return isCovered ? this.#lastUsed : undefined;
  }

  #rowAround(node: Node | null): Element | undefined {
    return [...this.box.children].find((row) => row.contains(node));
  }
}

/** The first row in view that is still beside its neighbour. One that has moved is no guide. */
function findAnchor({ anchors }: Place, rows: Element[]): [Element, number] | undefined {
  return anchors.find(([row], index) => {
    const next = anchors[index + 1]?.[0];
    return rows.includes(row) && (next ? row.nextElementSibling === next : anchors.length === 1);
  });
}
