// Sets the head elements that views contribute.

import type { Client } from "../extensions";
import { HEAD } from "../protocol";
import { detach } from "../tree";

export default function start(client: Client): void {
  client.operations[HEAD] ??= setHead;
}

// Elements that stay are not touched, so a stylesheet does not load twice.
function setHead([markup]: [string]): void {
  const old = [...document.head.querySelectorAll(":scope>[data-weft-head]")];
  const added: Element[] = [];
  // Unlike those from innerHTML, the scripts in this fragment run.
  for (const element of [...new Range().createContextualFragment(markup).children]) {
    const index = old.findIndex((other) => other.isEqualNode(element));
    if (index < 0) added.push(document.head.insertBefore(element, old[0] ?? null));
    for (const passed of old.splice(0, index + 1).slice(0, -1)) retire(passed, added);
  }
  for (const element of old) retire(element, added);
}

/** A stylesheet stays until its next version has loaded, or the page would lose its layout. */
function retire(element: Element, added: Element[]): void {
  const file = (link: Element) => link.matches("[rel=stylesheet]") && plainURL(link);
  const successor = file(element) && added.find((other) => file(other) === file(element));
  if (!successor) {
    detach(element);
    return;
  }
  for (const type of ["load", "error"]) {
    successor.addEventListener(type, () => detach(element));
  }
}

function plainURL(link: Element): string | undefined {
  return link.getAttribute("href")?.replace(/\?v=\w+$/, "");
}
