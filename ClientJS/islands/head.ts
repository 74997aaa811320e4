// An island's share of its host's head: styles and scripts, and nothing that describes the page.

import { loaded } from "../modules/shared/styles";

/** The elements that the island has added, by their markup. */
let added = new Map<string, Element>();

/** Replaces what the island has added, and waits for the stylesheets that the head lacked. */
export async function setHead(markup: string): Promise<void> {
  const old = added;
  added = new Map();
  const loading: Promise<unknown>[] = [];
  // These go ahead of the host's own styles, so that those win.
  let previous: Element | undefined;
  const fragment = new Range().createContextualFragment(markup);
  for (const fresh of fragment.querySelectorAll<HTMLElement>("[rel=stylesheet],style,script")) {
    const key = fresh.outerHTML;
    const element = old.get(key) ?? fresh;
    if (!old.delete(key)) {
      pointAtApp(fresh);
      if (fresh.localName === "link") loading.push(loaded(fresh));
      if (previous) previous.after(fresh);
      else document.head.prepend(fresh);
    }
    added.set(key, element);
    previous = element;
  }
  for (const element of old.values()) element.remove();
  await Promise.all(loading);
}

function pointAtApp(element: Element): void {
  // The mark is for the client of a page, which would take the element for its own.
  element.removeAttribute("data-weft-head");
  for (const name of ["href", "src"]) {
    const address = element.getAttribute(name);
    if (address) element.setAttribute(name, new URL(address, document.baseURI).href);
  }
}
