// Replaces the whole page, keeping what belongs to the visitor: field values, focus and scroll.

import { announce, edited } from "./events";
import { hasUnseenEdit, readField, writeField } from "./fields";
import { reportLoss } from "./outbox";
import { TRIGGERS } from "./protocol";
import { detach, entries, resetTree } from "./tree";

export interface Rebuild {
  /** The new element that stands where an old one did, if that is beyond doubt. */
  counterpart(element: Element): Element | undefined;
  /** Tells the server the values of the fields that were carried over. */
  resendFields(): void;
}

/** Empties the page. Call the result once the new content is mounted. */
export function beginRebuild(wasAdopted: boolean, isUnchanged: boolean): () => Rebuild {
  const before = groupElements();
  const focused = document.activeElement as HTMLInputElement;
  const { selectionStart, selectionEnd } = focused;
  const scrolled = [...document.querySelectorAll("*")]
    .map((element) => [element, element.scrollLeft, element.scrollTop] as const)
    .filter(([, left, top]) => left || top);

  // Where the nodes were never ours, there is no telling them from anyone else's.
  if (!wasAdopted) document.body.replaceChildren();
  for (let entry = entries.get(0)?.first; entry; entry = entry.next) detach(entry.node);
  resetTree();

  return () => {
    const counterparts = new Map<Element, Element | undefined>();
    for (const [key, elements] of groupElements()) {
      const old = before.get(key);
      // On another page, the same position may be another row. Only a name of its own tells.
      const isNamed = elements.length === 1 && !key.startsWith(",,");
      if (old?.length !== elements.length || !(isUnchanged || isNamed)) continue;
      for (const [index, element] of old.entries()) counterparts.set(element, elements[index]);
    }

    const carried: Element[] = [];
    for (const old of [...before.values()].flat().filter((element) => edited.has(element))) {
      const element = counterparts.get(old);
      if (!element) {
        reportLoss();
      } else if (`${readField(old)}` !== `${readField(element)}`) {
        writeField(element, readField(old));
        carried.push(element);
      }
    }
    const field = counterparts.get(focused) as HTMLInputElement | undefined;
    field?.focus();
    if (typeof selectionStart === "number") field?.setSelectionRange(selectionStart, selectionEnd);
    for (const [element, left, top] of scrolled) {
      (counterparts.get(element) ?? element).scrollTo({ left, top, behavior: "instant" });
    }

    return {
      counterpart: (element) => counterparts.get(element),
      resendFields() {
        // An edit that was held until now has told the server already.
        carried.filter((field) => !hasUnseenEdit(field)).forEach(announce);
      },
    };
  };
}

/** The body's elements in document order, grouped by all that tells them apart. */
function groupElements(): Map<string, Element[]> {
  const groups = new Map<string, Element[]>();
  for (const element of document.body.querySelectorAll(":not([data-weft-owned] *)")) {
    const traits = ["id", "name", "type", TRIGGERS].map((name) => element.getAttribute(name));
    // The buttons of a radio group share their name.
    const key = `${[...traits, element.localName, traits[2] === "radio" && element.getAttribute("value")]}`;
    const group = groups.get(key) ?? [];
    groups.set(key, group);
    group.push(element);
  }
  return groups;
}
