// Sets the head elements that views contribute.

import type { Client } from "../extensions";
import { HEAD } from "../protocol";
import { loaded } from "./shared/styles";

export default function start(client: Client): void {
  client.operations[HEAD] ??= setHead;
  client.hooks.loadStyles ??= loadStyles;
}

/** Adds the stylesheets in a head's markup that the page lacks, and waits for them. */
function loadStyles(markup: string, isNewPage: boolean): Promise<unknown> {
  const selector = `[rel=stylesheet]${isNewPage ? "" : '[href*="/_weft/"]'}`;
  const links = new Range()
    .createContextualFragment(markup)
    .querySelectorAll<HTMLElement>(selector);
  return Promise.all(
    [...links].map(
      (link) =>
        [...document.head.children].some((other) => other.isEqualNode(link)) ||
        loaded(document.head.appendChild(link)),
    ),
  );
}

// Elements that stay are not touched, so a stylesheet does not load twice.
function setHead([markup]: [string]): void {
  const old = [...document.head.querySelectorAll(":scope>[data-weft-head]")];
  const added: Element[] = [];
  /** Old elements that stood before one that stays. A script among them must not run again. */
  const passed: Element[] = [];
  // Unlike those from innerHTML, the scripts in this fragment run.
  for (const element of [...new Range().createContextualFragment(markup).children]) {
    const isSame = (other: Element): boolean => other.isEqualNode(element);
    const index = old.findIndex(isSame);
    if (index < 0) {
      const [moved] = passed.some(isSame) ? passed.splice(passed.findIndex(isSame), 1) : [];
      added.push(document.head.insertBefore(moved ?? element, old[0] ?? null));
    }
    passed.push(...old.splice(0, index + 1).slice(0, -1));
  }
  for (const element of [...passed, ...old]) retire(element, added);
}

/** A stylesheet stays until its next version has loaded, or the page would lose its layout. */
function retire(element: Element, added: Element[]): void {
  const file = (link: Element) => link.matches("[rel=stylesheet]") && plainURL(link);
  const successor = file(element) && added.find((other) => file(other) === file(element));
  if (!successor) {
    element.remove();
    return;
  }
  for (const type of ["load", "error"]) {
    successor.addEventListener(type, () => element.remove());
  }
}

function plainURL(link: Element): string | undefined {
  return link.getAttribute("href")?.replace(/\?v=\w+$/, "");
}
