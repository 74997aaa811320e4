// The server's nodes, by id, and how they nest.
//
// Translators and extensions rewrite the DOM under us, so it cannot be trusted to say which nodes
// are ours or in what order. This tree can, and `mend` makes the DOM agree with it again.

export interface Entry {
  readonly id: number;
  node: Node;
  /** Where the children are, if the parser puts them elsewhere than in the node. */
  box?: Node;
  parent?: Entry;
  previous?: Entry;
  next?: Entry;
  first?: Entry;
  /** What the server last said that a text node holds. */
  text?: string;
  /** The key by which a rebuild finds a field or a form again. */
  key?: string;
  /** A module sets this if it will take the node out of the DOM itself, once it is removed. */
  lingers?: boolean;
  /** A module sets this to supply the copies of templates for what is mounted in this node. */
  copy?: (template: Node) => Node;
}

const ENTRY = Symbol();
type Tagged = Node & { [ENTRY]?: Entry };

export const entries = new Map<number, Entry>();
let nextID = 0;

/** Forgets every node, and returns the entry of the body, whose id is 0. */
export function resetTree(): Entry {
  for (const entry of entries.values()) (entry.node as Tagged)[ENTRY] = undefined;
  entries.clear();
  nextID = 0;
  return register(document.body);
}

/** Gives `node` the next id. The server counts the same way: in document order. */
export function register(node: Tagged): Entry {
  const entry: Entry = { id: nextID++, node };
  entries.set(entry.id, entry);
  return tie(entry, node);
}

/** Makes `node` the one that an entry stands for. */
export function tie(entry: Entry, node: Tagged): Entry {
  entry.node = node;
  node[ENTRY] = entry;
  return entry;
}

export function forget(entry: Entry): void {
  entries.delete(entry.id);
  (entry.node as Tagged)[ENTRY] = undefined;
  for (let child = entry.first; child; child = child.next) forget(child);
}

export function entryOf(node: Tagged): Entry | undefined {
  return node[ENTRY];
}

export function lookUp(id: number): Entry {
  const entry = entries.get(id);
  if (!entry) throw new Error(`Weft: there is no node ${id}`);
  return entry;
}

export function link(entry: Entry, parent: Entry, previous?: Entry): Entry {
  entry.parent = parent;
  entry.previous = previous;
  entry.next = previous ? previous.next : parent.first;
  if (entry.next) entry.next.previous = entry;
  if (previous) previous.next = entry;
  else parent.first = entry;
  return entry;
}

export function unlink({ parent, previous, next }: Entry): void {
  if (next) next.previous = previous;
  if (previous) previous.next = next;
  else if (parent) parent.first = next;
}

/** Returns where the children of `node` are. */
export function container(node: Node): Node {
  return entryOf(node)?.box ?? (node instanceof HTMLTemplateElement ? node.content : node);
}

/** Puts a node and its ancestors back, if someone else has replaced, wrapped or split them. */
export function mend(entry: Entry): Entry {
  for (let child = entry; child.parent; child = child.parent) {
    const { node, text, parent } = child;
    const isRewritten = text !== undefined && node.nodeValue !== text;
    if (isRewritten || node.parentNode !== container(parent.node)) restoreChildren(parent);
  }
  return entry;
}

function restoreChildren(parent: Entry): void {
  const box = container(parent.node);
  for (const node of [...box.childNodes]) {
    if (entryOf(node)?.parent !== parent) node.remove();
  }
  // Nodes that are in place stay there, and so keep their focus.
  let cursor = box.firstChild;
  for (let child = parent.first; child; child = child.next) {
    if (child.node === cursor) cursor = cursor.nextSibling;
    else box.insertBefore(child.node, cursor);
    if (child.text !== undefined) child.node.nodeValue = child.text;
  }
}
