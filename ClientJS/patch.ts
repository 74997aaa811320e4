// The operations that change the page.

import { setAttribute } from "./attributes";
import type { Socket } from "./connection";
import { markStale, offerFocus } from "./fields";
import { showNotice } from "./notice";
import {
  ATTRIBUTE,
  IS_PENDING,
  KEYS,
  MOUNT,
  MOVE,
  type MountItem,
  NOTICE,
  PENDING,
  REMOVE,
  TEXT,
  TITLE,
} from "./protocol";
import { build } from "./templates";
import { container, type Entry, entryOf, forget, link, lookUp, mend, unlink } from "./tree";

export type Box = Node & { moveBefore?: Node["insertBefore"] };

/** Unlike insertBefore, moveBefore keeps focus, scroll, playback and the content of frames.
 * Firefox's loses the scroll. */
export const hasMoveBefore = (): boolean =>
  !!(document.body as Box).moveBefore && !navigator.userAgent.includes("Gecko/");

/** Any other browser loads the module `reinsert`, which replaces this. */
export const mover = {
  move(box: Box, node: Node, before: Node | null): void {
    box.moveBefore?.(node, before);
  },
};

/** The points at which an optional module has a say. */
export const hooks: {
  /** Returns the values of an event, if it is a pointer's. */
  describePointer?(event: Event, element: Element): string[];
  /** Returns what to use in place of a WebSocket, if anything. */
  dial?(): Socket | undefined;
  /** Is told that the socket at `url` is blocked. `reconnect` makes a new connection at once. */
  fallBack?(url: string, reconnect: () => void): void;
  /** Returns whether an element that listens on the window gets an event. */
  hearsOnWindow?(event: Event, element: Element): boolean;
  /** Sets an attribute that has a namespace, and returns whether this is one. */
  setForeign?(element: Element, name: string, value: string): boolean;
  /** Waits for the stylesheets in a head's markup: all for a new page, and otherwise Weft's own. */
  loadStyles?(markup: string, isNewPage: boolean): Promise<unknown>;
  /** Gets new nodes before they are on the page. */
  beforeMount?(fragment: DocumentFragment): void;
  /** Returns true to leave a frame out. The gap then has the page rebuilt. */
  skipsFrame?(changes: unknown[][]): boolean;
} = {};

/** What each operation does, by its code. An optional module may wrap these, or add one. */
export const operations: Record<number, (operands: never) => void> = {
  [TEXT]([id, text, isAddition]: [number, string, number?]) {
    const entry = mend(lookUp(id));
    const node = entry.node as Text;
    // This keeps a selection in the text.
    if (isAddition) node.appendData(text);
    else node.nodeValue = text;
    entry.text = node.data;
    markStale(node.parentNode, "text");
  },

  [ATTRIBUTE]([id, name, value]: [number, string, string | null]) {
    const { node } = mend(lookUp(id));
    setAttribute(node as Element, name, value);
    markStale(node, name);
  },

  [MOUNT]([parentID, previousID, ...content]: [number, number, ...MountItem[]]) {
    const parent = lookUp(parentID);
    const previous = previousID ? lookUp(previousID) : undefined;
    const before = nodeAfter(parent, previous);
    const fragment = build(content, parent, previous);
    offerFocus(fragment.querySelector("[autofocus]"));
    hooks.beforeMount?.(fragment);
    container(parent.node).insertBefore(fragment, before);
    markStale(parent.node, "text");
  },

  [MOVE]([previousID, firstID, lastID]: [number, number, number?]) {
    let previous = previousID ? lookUp(previousID) : undefined;
    for (const entry of siblings(firstID, lastID)) {
      const parent = entry.parent as Entry;
      const before = nodeAfter(parent, previous);
      if (before !== entry.node) mover.move(container(parent.node), entry.node, before);
      unlink(entry);
      previous = link(entry, parent, previous);
    }
  },

  [REMOVE]([firstID, lastID]: [number, number?]) {
    for (const entry of siblings(firstID, lastID)) {
      markStale(entry.node.parentNode, "text");
      forget(entry);
      unlink(entry);
      if (!entry.lingers) (entry.node as ChildNode).remove();
    }
  },

  [PENDING]([id, isPending]: [number, number]) {
    (lookUp(id).node as Element).toggleAttribute(IS_PENDING, !!isPending);
  },

  [TITLE]([title]: [string]) {
    document.title = title;
  },

  [NOTICE]([text, kind = "error"]: [string, string?]) {
    showNotice(kind, text);
  },

  [KEYS]([key, ...ids]: [string, ...number[]]) {
    for (const id of ids) lookUp(id).key = key;
  },
};

function siblings(firstID: number, lastID: number = firstID): Entry[] {
  const run: Entry[] = [];
  for (let entry = lookUp(firstID); ; entry = entry.next as Entry) {
    run.push(mend(entry));
    if (entry.id === lastID) return run;
  }
}

function nodeAfter(parent: Entry, previous?: Entry): Node | null {
  // Both neighbours are mended, since a translator may have made one node of them.
  mend((previous ? previous.next : parent.first) ?? parent);
  let node = previous ? mend(previous).node.nextSibling : container(parent.node).firstChild;
  // An element that is leaving keeps its place.
  while ((node as HTMLElement | null)?.inert && !entryOf(node as Node)) {
    node = (node as Node).nextSibling;
  }
  return node;
}
