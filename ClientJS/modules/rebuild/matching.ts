// Finds each element of a page again in the page that replaces it.

import type { Client } from "../../extensions";
import { TRIGGERS } from "../../protocol";
import type { Entry } from "../../tree";

type Groups = Map<string, Element[]>;

/** Another session gives out such ids and names in another order, so a label stands in for them. */
const GENERATED = /^weft-[\d-]+$/;

export function hasOwnName(key: string, group: Element[]): boolean {
  return group.length === 1 && !key.startsWith(",,");
}

/** For each old element, the new one that stands where it did, if that is beyond doubt. */
export function match(
  before: Groups,
  after: Groups,
  goesByPosition: boolean,
): Map<Element, Element> {
  const counterparts = new Map<Element, Element>();
  for (const [key, elements] of after) {
    const old = before.get(key);
    // On another page, the same position may be another row. Only a name of its own tells.
    if (old?.length !== elements.length || !(goesByPosition || hasOwnName(key, elements))) continue;
    for (const [index, element] of old.entries())
      counterparts.set(element, elements[index] as Element);
  }
  return counterparts;
}

/** The body's elements in document order, grouped by all that tells them apart. */
export function groupElements(client: Client): Groups {
  const groups: Groups = new Map();
  for (const element of document.body.querySelectorAll(":not([data-weft-owned] *)")) {
    const traits = ["id", "name", "type", TRIGGERS].map((name) => {
      const value = element.getAttribute(name);
      return GENERATED.test(value ?? "") ? `weft-${textOf(client, labelOf(element, name))}` : value;
    });
    // The boxes or buttons of a group share their name.
    const isInGroup = traits[2] === "radio" || (traits[2] === "checkbox" && !traits[0]);
    const key = `${[...traits, element.localName, isInGroup && element.getAttribute("value")]}`;
    const group = groups.get(key) ?? [];
    groups.set(key, group);
    group.push(element);
  }
  return groups;
}

/** The label of the control with this `id`, or of the group with this `name`. */
function labelOf(element: Element, attribute: string): Element | null | undefined {
  if (attribute === "id") return (element as HTMLInputElement).labels?.[0];
  const group = element.closest("[aria-labelledby]");
  return document.getElementById(group?.getAttribute("aria-labelledby") ?? "");
}

/** The server's text where that is known, since a translator may have changed the page's. */
function textOf(client: Client, label: Element | null | undefined): string {
  function read(entry: Entry): string {
    let text = entry.text ?? "";
    for (let child = entry.first; child; child = child.next) text += read(child);
    return text;
  }
  const entry = label && client.entryOf(label);
  return entry ? read(entry) : (label?.textContent ?? "");
}
