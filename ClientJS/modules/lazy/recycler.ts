// Reuses the elements of rows that have left, for the templates that they were copied from.

/** Elements that hold nothing but their attributes. A field, a picture or `details` holds more. */
const PLAIN = new Set(
  `a b button circle code div ellipse em g h1 h2 h3 h4 h5 h6 hr i label li ol p path rect small
  span strong svg td time tr ul`.split(/\s+/),
);
/** Marks of a hook, a client action, a transition, a pending event or a state of the browser's. */
const STATEFUL = /^(data-weft-(?!on$)|contenteditable$|popover$|autofocus$)/;
const MOST_SPARES = 250;

/** One copy of a template. A row is one, with another in it for each child view. */
interface Copy {
  template: Node;
  roots: Node[];
  /** The nodes are in the same order as the template's. */
  nodes: Node[];
}

export class Recycler {
  /** The copies are found by their first node. */
  readonly #copies = new WeakMap<Node, Copy>();
  readonly #spares = new WeakMap<Node, Node[]>();
  #retired: Node[] = [];

  /** Returns a fragment that is equal to `template`. */
  copy(template: Node): Node {
    const fragment = this.#spares.get(template)?.pop() ?? template.cloneNode(true);
    const roots = [...fragment.childNodes];
    if (roots[0]) this.#copies.set(roots[0], { template, roots, nodes: descendants(fragment) });
    return fragment;
  }

  retire(row: Node): void {
    this.#retired.push(row);
  }

  /**
   * Takes the retired rows apart. It waits for the end of the frame, when events that were held for
   * their elements have been dropped, so that none can reach the next row.
   */
  collect(): void {
    for (const row of this.#retired.splice(0)) {
      const nodes = [row, ...descendants(row)];
      if (row.isConnected || nodes.some(isStateful)) continue;
      const copies = nodes.flatMap((node) => this.#copies.get(node) ?? []);
      // Inner copies go first, which leaves the slots of the outer ones empty.
      for (const copy of copies.reverse()) this.#keep(copy);
    }
  }

  #keep({ template, roots, nodes }: Copy): void {
    const fragment = (template.ownerDocument as Document).createDocumentFragment();
    fragment.append(...roots);
    const spares = this.#spares.get(template) ?? [];
    if (spares.length >= MOST_SPARES || !nodes.every(isPlain)) return;
    for (const [index, original] of descendants(template).entries()) {
      reset(nodes[index] as Node, original);
    }
    // A later patch or a translator may have added nodes.
    if (!fragment.isEqualNode(template)) return;
    spares.push(fragment);
    this.#spares.set(template, spares);
  }
}

function descendants(root: Node): Node[] {
  const nodes: Node[] = [];
  const walker = document.createTreeWalker(root);
  while (walker.nextNode()) nodes.push(walker.currentNode);
  return nodes;
}

function isPlain(node: Node): boolean {
  return !(node instanceof Element) || PLAIN.has(node.localName);
}

function isStateful(node: Node): boolean {
  if (!(node instanceof Element)) return false;
  // A form's own methods are hidden by any fields of the same names.
  const names = Element.prototype.getAttributeNames.call(node);
  return /-/.test(node.localName) || names.some((name) => STATEFUL.test(name));
}

function reset(node: Node, original: Node): void {
  if (!(node instanceof Element && original instanceof Element)) {
    node.nodeValue = original.nodeValue;
    return;
  }
  for (const name of node.getAttributeNames()) {
    if (!original.hasAttribute(name)) node.removeAttribute(name);
  }
  for (const attribute of original.attributes) {
    if (node.getAttribute(attribute.name) !== attribute.value) {
      node.setAttributeNodeNS(attribute.cloneNode() as Attr);
    }
  }
}
