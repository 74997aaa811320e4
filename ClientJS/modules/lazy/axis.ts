// Measures and scrolls along the direction in which a container's rows follow each other.

export class Axis {
  readonly #isAcross: boolean;
  /** This is -1 where rows run from right to left. */
  readonly #sign: number;

  constructor(box: Element) {
    this.#isAcross = box.classList.contains("weft-across");
    this.#sign = this.#isAcross && getComputedStyle(box).direction === "rtl" ? -1 : 1;
  }

  /** Returns where an element starts and ends on the screen. */
  span(element: Element): [number, number] {
    const { top, bottom, left, right } = element.getBoundingClientRect();
    if (!this.#isAcross) return [top, bottom];
    return this.#sign > 0 ? [left, right] : [-right, -left];
  }

  /** Returns where a scroller's viewport starts on the screen, and how long it is. */
  viewport(scroller: Element): [number, number] {
    const size = this.#isAcross ? scroller.clientWidth : scroller.clientHeight;
    if (scroller === document.scrollingElement) return [this.#sign > 0 ? 0 : -size, size];
    const border = this.#isAcross ? scroller.clientLeft : scroller.clientTop;
    return [this.span(scroller)[0] + border, size];
  }

  /** Returns the nearest element, from this one up, that has something to scroll. */
  scroller(element: Element): Element {
    for (let box: Element | null = element; box; box = box.parentElement) {
      if (box === document.documentElement) break;
      const { overflowX, overflowY } = getComputedStyle(box);
      const excess = this.#isAcross
        ? box.scrollWidth - box.clientWidth
        : box.scrollHeight - box.clientHeight;
      if (excess > 1 && /auto|scroll/.test(this.#isAcross ? overflowX : overflowY)) return box;
    }
    return document.scrollingElement ?? document.documentElement;
  }

  position(scroller: Element): number {
    return this.#isAcross ? scroller.scrollLeft * this.#sign : scroller.scrollTop;
  }

  scrollBy(scroller: Element, distance: number): void {
    const side = this.#isAcross ? "left" : "top";
    scroller.scrollBy({ [side]: distance * this.#sign, behavior: "instant" });
  }

  scrollToEdge(scroller: Element, isEnd: boolean): void {
    const length = this.#isAcross ? scroller.scrollWidth : scroller.scrollHeight;
    this.scrollBy(scroller, isEnd ? length : -length);
  }

  /** Returns how many cells are side by side. */
  lanes(box: Element): number {
    const { display, gridTemplateRows, gridTemplateColumns } = getComputedStyle(box);
    const tracks = this.#isAcross ? gridTemplateRows : gridTemplateColumns;
    return display === "grid" ? tracks.split(" ").length : 1;
  }
}
