// Takes over the nodes that the browser parsed from first paint.

import { MARKUP } from "./protocol";
import { container, type Entry, link, register, resetTree } from "./tree";

/**
 * Numbers the body's nodes, and returns whether they are exactly the server's.
 *
 * `shape` is the server's checksum, its node count, and then the id, depth and length of each
 * text that the parser dropped for being empty or joined to the next.
 */
export function adopt([expected, count = 0, ...splits]: number[]): boolean {
  let checksum = 0;
  let id = 0;
  let splitIndex = 0;

  function mix(text: string): void {
    for (let index = 0; index < text.length; index++) {
      checksum = (checksum * 31 + text.charCodeAt(index)) >>> 0;
    }
  }

  // An id alone does not say whether an empty text ends this element or follows it; depth does.
  function adoptChildren(parent: Entry, depth: number): void {
    const box = container(parent.node);
    let previous: Entry | undefined;
    // What follows our last node, such as an extension's own elements, is left alone.
    while (id < count) {
      let node = previous ? previous.node.nextSibling : box.firstChild;
      if (splits[splitIndex] === id + 1 && splits[splitIndex + 1] === depth) {
        const length = splits[splitIndex + 2] ?? 0;
        splitIndex += 3;
        if (!length) node = box.insertBefore(new Text(), node);
        else if (node instanceof Text && node.length > length) node.splitText(length);
      }
      if (!node) return;
      id++;
      previous = link(register(node), parent, previous);
      if (node instanceof Element) {
        mix(node.localName.toLowerCase());
        // With scripts on, the parser has made one text of its content.
        if (node.localName === "noscript") {
          const template = document.createElement("template");
          template.innerHTML = node.textContent ?? "";
          previous.box = template.content;
        }
        if (!node.hasAttribute(MARKUP)) adoptChildren(previous, depth + 1);
        mix("/");
      } else {
        previous.text = node.nodeValue ?? "";
        mix(node.nodeName);
      }
    }
  }

  adoptChildren(resetTree(), 0);
  return id === count && checksum === expected;
}
