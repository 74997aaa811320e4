// Measures and scrolls along the direction in which a container's rows follow each other.
// All lengths are in the container's own pixels, whatever transform or zoom it is under.

export class Axis {
  readonly #isAcross: boolean;
  /** This is -1 where rows run from right to left. */
  readonly #sign: number;
  readonly #box: Element;

  constructor(box: Element) {
    this.#box = box;
    this.#isAcross = box.classList.contains("weft-across");
    this.#sign = this.#isAcross && getComputedStyle(box).direction === "rtl" ? -1 : 1;
  }

  /** Returns how many pixels of the screen one of an element's own takes. */
  #scaleOf(element: Element): number {
    const { offsetWidth, offsetHeight } = element as HTMLElement;
    const { width, height } = element.getBoundingClientRect();
    const [shown, own] = this.#isAcross ? [width, offsetWidth] : [height, offsetHeight];
    // The own length is rounded, and a very long one is less exact still.
    return own && shown && Math.abs(shown - own) > 1 + own / 1e5 ? shown / own : 1;
  }

  /** Returns how many of the container's pixels one of a scroller's is. */
  #unitOf(scroller: Element): number {
    const own = scroller === document.scrollingElement ? 1 : this.#scaleOf(scroller);
    const unit = own / this.#scaleOf(this.#box);
    return Math.abs(unit - 1) < 0.005 ? 1 : unit;
  }

  /** Returns where an element starts and ends on the screen. */
  span(element: Element): [number, number] {
    const { top, bottom, left, right } = element.getBoundingClientRect();
    const scale = this.#scaleOf(this.#box);
    if (!this.#isAcross) return [top / scale, bottom / scale];
    return this.#sign > 0 ? [left / scale, right / scale] : [-right / scale, -left / scale];
  }

  /** Returns where a scroller's viewport starts on the screen, and how long it is. */
  viewport(scroller: Element): [number, number] {
    const unit = this.#unitOf(scroller);
    const size = (this.#isAcross ? scroller.clientWidth : scroller.clientHeight) * unit;
    if (scroller === document.scrollingElement) return [this.#sign > 0 ? 0 : -size, size];
    const border = this.#isAcross ? scroller.clientLeft : scroller.clientTop;
    return [this.span(scroller)[0] + border * unit, size];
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
    const own = this.#isAcross ? scroller.scrollLeft * this.#sign : scroller.scrollTop;
    return own * this.#unitOf(scroller);
  }

  scrollBy(scroller: Element, distance: number): void {
    const side = this.#isAcross ? "left" : "top";
    scroller.scrollBy({
      [side]: (distance * this.#sign) / this.#unitOf(scroller),
      behavior: "instant",
    });
  }

  scrollToEdge(scroller: Element, isEnd: boolean): void {
    const length = this.#isAcross ? scroller.scrollWidth : scroller.scrollHeight;
    this.scrollBy(scroller, (isEnd ? length : -length) * this.#unitOf(scroller));
  }

  /** Returns how many cells are side by side. */
  lanes(box: Element): number {
    const { display, gridTemplateRows, gridTemplateColumns } = getComputedStyle(box);
    const tracks = this.#isAcross ? gridTemplateRows : gridTemplateColumns;
    return display === "grid" ? tracks.split(" ").length : 1;
  }
}
