// The scroll position of each history entry. Storage outlasts a reload; where it is blocked, pages
// start at the top.

export function saveScroll(entry: number): void {
  try {
    sessionStorage[`weft${entry}`] = [scrollX, scrollY];
  } catch {}
}

export function restoreScroll(entry: number): void {
  try {
    const [left, top] = sessionStorage[`weft${entry}`].split(",");
    scrollTo({ left, top, behavior: "instant" });
  } catch {}
}
