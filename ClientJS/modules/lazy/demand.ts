// Decides which rows to ask the server for.

import type { Client } from "../../extensions";
import type { Place, State } from "./rows";

/** The most lines that are mounted, and the most cells, which is also the server's limit. */
const MOST_LINES = 250;
const MOST_CELLS = 1000;
/** The least that is kept ready on either side of the viewport, in pixels. */
const MARGIN = 400;
/** How many milliseconds of scrolling are fetched ahead. */
const LOOKAHEAD = 700;
/** A dragged scroll bar would otherwise ask for a whole window in every animation frame. */
const INTERVAL = 50;

export class Demand {
  #ticket = 0;
  /** The rows that are mounted, or will be once the last request is answered, less the shift. */
  #expected: [number, number] = [0, 0];
  /** The lanes, whether the start is in view, and the focused row, as the server knows them. */
  #told = "1,1";
  #lastRequest = "";
  #sentAt = -INTERVAL;
  #previous = { offset: 0, time: 0 };
  /** The speed of scrolling, in pixels per millisecond. */
  #speed = 0;

  constructor(
    readonly client: Client,
    readonly box: HTMLElement,
  ) {}

  noteScroll({ offset, size }: Place): void {
    const time = performance.now();
    const distance = offset - this.#previous.offset;
    if (!distance) return;
    // A jump says nothing of where the visitor goes next.
    const isJump = Math.abs(distance) > size * 2;
    this.#speed = isJump ? 0 : distance / Math.max(time - this.#previous.time, 16);
    this.#previous = { offset, time };
  }

  /** Asks for other rows, unless those that are expected will do. */
  review(state: State, place: Place, focused?: number): void {
    const { start, end, count, shift, ticket } = state;
    const { lanes, pitch, size } = place;
    if (ticket >= this.#ticket) {
      this.#ticket = ticket;
      this.#expected = [start - shift, end - shift];
    }

    const screen = Math.ceil(size / pitch);
    const first = Math.floor(Math.min(place.line, Math.max(0, count / lanes - screen)));
    const last = Math.max(first + screen + 1, Math.ceil(place.lastMountedLineInView));
    const spare = Math.max(0, Math.min(MOST_LINES, MOST_CELLS / lanes) - (last - first));
    const margin = Math.max(size, MARGIN) / pitch;
    const lead = (this.#speed * LOOKAHEAD) / pitch;
    const reach = (ahead: number) => Math.min(2 * margin + Math.max(0, ahead), spare / 2);
    const rows = (above: number, below: number): [number, number] => [
      Math.max(0, first - Math.floor(above)) * lanes - shift,
      (last + Math.floor(below)) * lanes - shift,
    ];
    // More is asked for than is needed, so that the next request is a screen away.
    const needed = (lines: number) => lines - Math.min(margin, lines / 2);
    const [from, to] = rows(reach(-lead), reach(lead));
    const [least, most] = rows(needed(reach(-lead)), needed(reach(lead)));

    const facts = [
      lanes,
      +(place.offset <= 0),
      ...(focused === undefined ? [] : [focused - shift]),
    ];
    const isCovered =
      this.#expected[0] <= least && this.#expected[1] >= Math.min(most, count - shift);
    const values = [from, to - from, ...facts];
    // The server would give the same answer again.
    const request = `${[...values, count, shift]}`;
    if ((isCovered && `${facts}` === this.#told) || request === this.#lastRequest) return;

    this.#expected = [from, to];
    this.#told = `${facts}`;
    this.#lastRequest = request;
    const now = performance.now();
    if (this.#sentAt <= now) this.#sentAt = Math.max(now, this.#sentAt + INTERVAL);
    // As an edit, since a rebuild sends it again and the visitor need not hear of its loss.
    this.client.post(
      {
        element: this.box,
        field: this.box,
        name: "weft-window",
        values: [++this.#ticket, ...values].map(String),
      },
      this.#sentAt - now,
    );
  }
}
