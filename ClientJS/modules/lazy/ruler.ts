// Converts between lines and pixels. A line is a row, or the cells of a grid that are side by side.

/** Knows where the mounted lines are, and spreads the others evenly over the space around them. */
export class Ruler {
  readonly #lines: number[];
  readonly #offsets: number[];

  /** `edges` has the start of each mounted line, from line `first`, and the end of the last. */
  constructor(first: number, edges: number[], lineCount: number, length: number) {
    this.#lines = [0, ...edges.map((_, index) => first + index), lineCount];
    this.#offsets = [0, ...edges, length];
  }

  lineAt(offset: number): number {
    return interpolate(this.#offsets, this.#lines, offset);
  }

  offsetOf(line: number): number {
    return interpolate(this.#lines, this.#offsets, line);
  }
}

function interpolate(from: number[], to: number[], value: number): number {
  const index = from.findIndex((other) => other > value);
  if (index <= 0) return to.at(index) ?? 0;
  const [low = 0, high = 0] = from.slice(index - 1);
  const [start = 0, end = 0] = to.slice(index - 1);
  return start + ((end - start) * (value - low)) / (high - low);
}
