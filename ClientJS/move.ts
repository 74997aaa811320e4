// Moves a node among its siblings, keeping what the browser holds for it.

type Box = Node & { moveBefore?: Node["insertBefore"] };

/** Unlike insertBefore, moveBefore keeps focus, scroll, playback and the content of frames. */
export const hasMoveBefore = (): boolean => !!(document.body as Box).moveBefore;

/** A browser without `moveBefore` loads the module `reinsert`, which replaces this. */
export const mover = {
  move(box: Box, node: Node, before: Node | null): void {
    box.moveBefore?.(node, before);
  },
};
