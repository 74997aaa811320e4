// Keeps a feed's rows still for a visitor who has scrolled up. At the end, CSS makes it stick.

import type { Client } from "../extensions";
import { MOUNT, REMOVE } from "../protocol";
import type { Entry } from "../tree";

/** A visitor within this many pixels of the end counts as being there. */
const SLACK = 8;

// Feeds are found through the patches that reach them, since a search would visit every row.
export default function start(client: Client): void {
  const { operations, lookUp } = client;
  /** What to do after this frame, for each feed that it changes. */
  const changed = new Map<Node, () => void>();

  function willChange(parent?: Entry): void {
    const rows = parent?.node;
    if (!(rows instanceof HTMLDivElement) || !rows.hasAttribute("data-weft-feed")) return;
    const [box, anchor] = [rows.parentElement, rows.lastElementChild];
    if (!box || !anchor || changed.has(rows)) return;
    // The box scrolls from its end, so positions are negative.
    const isAtEnd = box.scrollTop > -SLACK;
    const offset = () => anchor.getBoundingClientRect().top - box.getBoundingClientRect().top;
    const before = isAtEnd ? 0 : offset();
    changed.set(rows, () => {
      if (isAtEnd) box.scrollTop = 0;
      else if (anchor.isConnected) box.scrollBy({ top: offset() - before, behavior: "instant" });
    });
  }

  const { [MOUNT]: mount, [REMOVE]: remove } = operations;
  operations[MOUNT] = (operands: [number]) => {
    willChange(lookUp(operands[0]));
    mount?.(operands as never);
  };
  operations[REMOVE] = (operands: [number]) => {
    willChange(lookUp(operands[0]).parent);
    remove?.(operands as never);
  };

  client.afterFrame.push(() => {
    for (const restore of changed.values()) restore();
    changed.clear();
  });
}
