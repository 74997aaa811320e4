// Lazy lists, tables and grids: asks for the rows near the viewport, and recycles those that go.

import type { Client } from "../extensions";
import { ATTRIBUTE, MOUNT, MOVE, REMOVE, TEXT } from "../protocol";
import type { Entry } from "../tree";
import { LazyRows } from "./lazy/rows";
import { attach } from "./shared/behavior";

export default function start(client: Client): void {
  const { operations, lookUp } = client;
  const lists = new Map<Node, LazyRows>();
  /** The lists that the current frame took away. If it is a rebuild, their successors follow. */
  let gone: LazyRows[] = [];
  let isRebuild = false;
  let isPatching = false;

  for (const code of [TEXT, ATTRIBUTE, MOUNT, MOVE, REMOVE]) {
    const operation = operations[code];
    operations[code] = (operands: [number, number?]) => {
      if (!isPatching) for (const list of lists.values()) list.notePlace();
      isPatching = true;
      if (code === REMOVE) retire(...operands);
      operation?.(operands as never);
    };
  }

  function retire(first: number, last = first): void {
    let entry: Entry | undefined = lookUp(first);
    const list = lists.get(entry.parent?.node as Node);
    for (; list && entry; entry = entry.id === last ? undefined : entry.next) {
      list.recycler.retire(entry.node);
    }
  }

  client.afterFrame.push((isNewEpoch) => {
    isRebuild = isNewEpoch;
  });
  attach(client, "lazy", (box) => {
    const list = new LazyRows(client, box);
    const index = isRebuild ? gone.findIndex(({ name }) => name === list.name) : -1;
    list.start(index < 0 ? undefined : gone.splice(index, 1)[0]);
    lists.set(box, list);
    return {
      update() {
        if (isPatching) list.didPatch();
      },
      teardown() {
        list.stop();
        lists.delete(box);
        gone.push(list);
      },
    };
  });
  client.afterFrame.push(() => {
    gone = [];
    isPatching = false;
  });

  for (const type of ["scroll", "resize", "focusin"]) {
    addEventListener(
      type,
      ({ target }) => {
        if (isPatching) return;
        for (const list of lists.values()) {
          const concerns = type !== "scroll" || (target as Node).contains(list.box);
          if (concerns) list.didScroll();
        }
      },
      true,
    );
  }

  // A browser would glide to where the end was at first, through rows that nobody wants.
  addEventListener("keydown", (event) => {
    const target = event.target as Element;
    // Shift extends a selection: of rows where one has the focus, and elsewhere of text.
    const selectsText = event.shiftKey && !target.matches(".weft-item");
    const isJump = /^(Home|End)$/.test(event.key) && !selectsText && !event.altKey;
    if (!isJump || event.defaultPrevented || target.matches("input,select,:read-write")) return;
    if ([...lists.values()].some((list) => list.jump(target, event.key === "End"))) {
      event.preventDefault();
    }
  });
}
