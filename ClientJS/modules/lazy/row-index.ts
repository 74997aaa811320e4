/** Returns the position of a lazy row. ARIA counts from 1, and counts a table's header. */
export function indexOf(row: Element): number {
  const position = row.getAttribute("aria-posinset");
  return position ? +position - 1 : Number(row.getAttribute("aria-rowindex")) - 2;
}
