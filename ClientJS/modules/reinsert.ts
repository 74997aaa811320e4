// Moves nodes in a browser that has no `moveBefore`, or one that loses the scroll. It keeps focus and scroll.

import type { Client } from "../extensions";

export default function start({ mover }: Client): void {
  // Asking elements for their scroll position at each move would force a layout for nothing.
  const scrolled = new WeakSet<EventTarget>(
    [...document.querySelectorAll("*")].filter((box) => box.scrollLeft || box.scrollTop),
  );
  addEventListener("scroll", (event) => scrolled.add(event.target as EventTarget), true);

  mover.move = (box, node, before) => {
    const reinsert = (node: Node, before: Node | null) => {
      const positions = [node as Element, ...((node as Element).querySelectorAll?.("*") ?? [])]
        .filter((element) => scrolled.has(element))
        .map((element) => [element, element.scrollLeft, element.scrollTop] as const);
      (box.moveBefore ?? box.insertBefore).call(box, node, before);
      for (const [element, left, top] of positions) {
        element.scrollTo({ left, top, behavior: "instant" });
      }
    };
    if (box.moveBefore || !node.contains(document.activeElement)) {
      reinsert(node, before);
    } else if (before && node.compareDocumentPosition(before) & Node.DOCUMENT_POSITION_PRECEDING) {
      // The node with the focus stays, and those in its way go to its other side.
      while (node.nextSibling !== before) reinsert(node.previousSibling as Node, node.nextSibling);
    } else {
      while (node.nextSibling !== before) reinsert(node.nextSibling as Node, node);
    }
  };
}
