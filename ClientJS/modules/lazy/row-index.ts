/** Returns the position of a lazy row. ARIA counts from 1, and counts a table's header. */
export function indexOf(row: Element): number {
  const position = row.getAttribute("aria-posinset") ?? row.getAttribute("aria-rowindex");
  return Number(position) - (row.localName === "tr" ? 2 : 1);
}
