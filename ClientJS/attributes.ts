// Element creation and attributes, with the namespaces that an HTML parser would choose.

import { listenForTriggers } from "./events";
import { hooks } from "./patch";
import { MARKUP, TRIGGERS } from "./protocol";

const W3 = "http://www.w3.org/";
const HTML = `${W3}1999/xhtml`;
const SVG = `${W3}2000/svg`;
const MATHML = `${W3}1998/Math/MathML`;

/** A document that loads no images and runs no custom elements, for templates to live in. */
export const inert = document.createElement("template").content.ownerDocument;

/** Returns the namespace of the children of `parent`. */
export function namespaceInside(parent: Node): string {
  const { namespaceURI, localName } = parent as Element;
  const holdsHTML = /^(foreignObject|desc|title|mi|mo|mn|ms|mtext)$/.test(localName);
  return holdsHTML || !namespaceURI ? HTML : namespaceURI;
}

/** `is` names the class of a customized built-in element, which it can only be made with. */
export function createElement(name: string, inherited: string, is?: string): Element {
  const namespace = name === "svg" ? SVG : name === "math" ? MATHML : inherited;
  return namespace === HTML
    ? inert.createElement(name, { is })
    : inert.createElementNS(namespace, name);
}

export function setAttribute(element: Element, name: string, value: string | null): void {
  if (value === null) {
    element.removeAttribute(name);
  } else if (name === MARKUP) {
    element.setAttribute(name, "");
    element.innerHTML = value;
  } else if (!hooks.setForeign?.(element, name, value)) {
    element.setAttribute(name, value);
    if (name === TRIGGERS) listenForTriggers(value);
  }
}
