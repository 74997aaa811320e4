// Gives `xlink:` and `xml:` attributes of SVG and MathML the namespaces that a parser would.

import type { Client } from "../extensions";

const NAMESPACES: Record<string, string> = {
  "xlink:": "http://www.w3.org/1999/xlink",
  "xml:": "http://www.w3.org/XML/1998/namespace",
};

export default function start({ hooks }: Client): void {
  hooks.setForeign = (element, name, value) => {
    const namespace = NAMESPACES[name.slice(0, name.indexOf(":") + 1)];
    if (!namespace || element.namespaceURI === document.body.namespaceURI) return false;
    element.setAttributeNS(namespace, name, value);
    return true;
  };
}
