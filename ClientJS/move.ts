// Moves a node among its siblings, keeping what the browser holds for it.

/** Asking any other element for its scroll position would force a layout for nothing. */
const scrolled = new WeakSet<EventTarget>();
addEventListener("scroll", (event) => scrolled.add(event.target as EventTarget), true);

export function move(
  box: Node & { moveBefore?: Node["insertBefore"] },
  node: Node,
  before: Node | null,
): void {
  // Unlike insertBefore, moveBefore keeps focus, scroll, playback and the content of frames.
  if (box.moveBefore) {
    box.moveBefore(node, before);
    return;
  }
  const reinsert = (node: Node, before: Node | null) => {
    const positions = [node as Element, ...((node as Element).querySelectorAll?.("*") ?? [])]
      .filter((element) => scrolled.has(element))
      .map((element) => [element, element.scrollLeft, element.scrollTop] as const);
    box.insertBefore(node, before);
    for (const [element, left, top] of positions) {
      element.scrollTo({ left, top, behavior: "instant" });
    }
  };
  if (!node.contains(document.activeElement)) {
    reinsert(node, before);
  } else if (before && node.compareDocumentPosition(before) & Node.DOCUMENT_POSITION_PRECEDING) {
    // The node with the focus stays, and those in its way go to its other side.
    while (node.nextSibling !== before) reinsert(node.previousSibling as Node, node.nextSibling);
  } else {
    while (node.nextSibling !== before) reinsert(node.nextSibling as Node, node);
  }
}
