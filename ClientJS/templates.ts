// Builds new subtrees by cloning templates.

import { createElement, inert, namespaceInside, setAttribute } from "./attributes";
import { markStale } from "./fields";
import type { MountItem, Override, Part } from "./protocol";
import { container, type Entry, link, register } from "./tree";

interface Template {
  parts: Part[];
  /** The same parts make other elements inside SVG than in HTML. */
  byNamespace: Record<string, Node>;
}

const templates: Template[] = [];

/** Builds `content` as children of `parent` after `previous`. Returns the nodes to insert there. */
export function build(content: MountItem[], parent: Entry, previous?: Entry): DocumentFragment {
  const { copy = (template) => template.cloneNode(true) } = parent;
  let position = 0;
  let current: Template | undefined;

  /** Builds the next instance into `box`, and returns the last entry that it gave `parent`. */
  function buildInstance(
    parent: Entry,
    previous: Entry | undefined,
    box: Node,
    before: Node | null,
  ): Entry | undefined {
    let item = content[position++];
    if (typeof item === "number") {
      current = templates[item];
      item = content[position++];
    }
    if (typeof item === "object" && "parts" in item) {
      current = { parts: item.parts, byNamespace: {} };
      templates[item.id] = current;
      item = [];
    }
    if (!current || !Array.isArray(item)) throw new Error("Weft: a mount lacks its template");

    const namespace = namespaceInside(parent.node);
    current.byNamespace[namespace] ??= create(
      current.parts,
      namespace,
      inert.createDocumentFragment(),
    );
    const clone = copy(current.byNamespace[namespace]);
    const last = fill(current.parts, 0, reader(item), parent, previous, clone);
    box.insertBefore(clone, before);
    return last;
  }

  /** Walks `parts` and their clone in `box` together, to number the nodes and set their values. */
  function fill(
    parts: unknown[],
    start: number,
    next: () => Override | undefined,
    parent: Entry,
    previous: Entry | undefined,
    box: Node,
  ): Entry | undefined {
    let last = previous;
    let cursor: Node | null = box.firstChild;
    for (const part of parts.slice(start) as Part[]) {
      if (typeof part === "number") {
        const [count] = (next() ?? [part]) as [number];
        for (let index = 0; index < count; index++) last = buildInstance(parent, last, box, cursor);
        continue;
      }
      const node = cursor as Node;
      cursor = node.nextSibling;
      last = link(register(node), parent, last);
      if (typeof part === "string") {
        last.text = (next() ?? part) as string;
        if (last.text !== part) node.nodeValue = last.text;
        continue;
      }
      for (let index = 0; index < part[1].length; index += 2) {
        const value = next() as string | null | undefined;
        if (value !== undefined) setAttribute(node as Element, part[1][index] as string, value);
      }
      if (part[0] === "input") markStale(node, "max");
      fill(part, 2, next, last, undefined, container(node));
    }
    return last;
  }

  const fragment = inert.createDocumentFragment();
  let last = previous;
  while (position < content.length) last = buildInstance(parent, last, fragment, null);
  return fragment;
}

function create(parts: Part[], namespace: string, box: Node): Node {
  for (const part of parts) {
    if (typeof part === "string") {
      box.appendChild(inert.createTextNode(part));
    } else if (typeof part !== "number") {
      const [name, attributes, ...children] = part;
      const is = attributes.find((_, index) => index % 2 && attributes[index - 1] === "is");
      const element = box.appendChild(createElement(name, namespace, is ?? undefined));
      for (let index = 0; index < attributes.length; index += 2) {
        setAttribute(element, attributes[index] as string, attributes[index + 1] ?? null);
      }
      create(children, namespaceInside(element), container(element));
    }
  }
  return box;
}

/** Yields one override for each value of a template, or undefined where its own value stands. */
function reader(overrides: Override[]): () => Override | undefined {
  let position = 0;
  let skips = 0;
  return () => {
    if (!skips) {
      const override = overrides[position++];
      if (typeof override !== "number") return override;
      skips = override;
    }
    skips--;
    return undefined;
  };
}
