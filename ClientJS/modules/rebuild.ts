// Replaces the whole page, keeping what belongs to the visitor: field values, focus and scroll.

import type { Client } from "../extensions";
import { NOT_SAVED, REBUILD_UNCHANGED, RESTORED, TRIGGERS } from "../protocol";
import { detach, type Entry } from "../tree";
import { announce, readField, writeField } from "../values";
import startHead from "./head";

export interface Rebuild {
  /** The new element to send an old one's held events to, if the page is the one it was. */
  heir(element: Element): Element | undefined;
  /** Tells the server the values of the fields that were carried over. */
  resendFields(): void;
}

export type RebuildingClient = Client & {
  /** Empties the page. Call the result once the new content is mounted. */
  beginRebuild?(wasAdopted: boolean, start: number): () => Rebuild;
};

type Groups = Map<string, Element[]>;

const BARE_BOX = ":is([type=checkbox],[type=radio]):not([id],[name],[value])";

export default function start(client: RebuildingClient): void {
  // Every rebuild sets the head.
  startHead(client);
  let afterFrame: (() => void) | undefined;
  client.afterFrame.push((isNewEpoch) => isNewEpoch || afterFrame?.());

  client.beginRebuild = (wasAdopted, start) => {
    const before = groupElements();
    const focused = document.activeElement as HTMLInputElement;
    const { selectionStart, selectionEnd } = focused;
    const scrolled = [...document.querySelectorAll("*")]
      .map((element) => [element, element.scrollLeft, element.scrollTop] as const)
      .filter(([, left, top]) => left || top);
    const seen = start === RESTORED && outline(client.lookUp(0));
    const goesByPosition = start === REBUILD_UNCHANGED || start === RESTORED;

    // Where the nodes were never ours, there is no telling them from anyone else's.
    if (!wasAdopted) document.body.replaceChildren();
    else for (let entry = client.lookUp(0).first; entry; entry = entry.next) detach(entry.node);
    client.resetTree();

    let unplaced = [...before.values()].flat().filter((element) => client.edited.has(element));
    let carried: Element[] = [];
    let isSame = false;

    function placeEdits(counterparts: Map<Element, Element>): void {
      unplaced = unplaced.filter((old) => {
        const field = counterparts.get(old);
        const values = readField(old);
        if (!field || !offers(field, values)) return true;
        if (`${values}` === `${readField(field)}`) return false;
        // A tick acts on its row, and on another page this may be another row.
        if (!isSame && field.matches(BARE_BOX)) return true;
        writeField(field, values);
        carried.push(field);
        return false;
      });
    }

    // The answer to one edit may bring the field or the option that another needs.
    function resendFields(): void {
      // An edit that was held until now has told the server already.
      const fresh = carried.filter((field) => !client.hasUnseenEdit(field));
      fresh.forEach(announce);
      carried = carried.filter(client.hasUnseenEdit);
      afterFrame = undefined;
      if (unplaced.length === 0) return;
      if (carried.length === 0) {
        client.showNotice("not-saved", NOT_SAVED);
        return;
      }
      afterFrame = () => {
        if (carried.some(client.hasUnseenEdit)) return;
        carried = [];
        placeEdits(match(before, goesByPosition));
        resendFields();
      };
    }

    return () => {
      isSame = start === REBUILD_UNCHANGED || (!!seen && seen === outline(client.lookUp(0)));
      const counterparts = match(before, goesByPosition);
      placeEdits(counterparts);
      const field = counterparts.get(focused) as HTMLInputElement | undefined;
      field?.focus();
      if (typeof selectionStart === "number")
        field?.setSelectionRange(selectionStart, selectionEnd);
      for (const [element, left, top] of scrolled) {
        (counterparts.get(element) ?? element).scrollTo({ left, top, behavior: "instant" });
      }
      return { heir: (element) => (isSame ? counterparts.get(element) : undefined), resendFields };
    };
  };
}

/** Whether a field can take these values. */
function offers(field: Element, values: string[]): boolean {
  if (!(field instanceof HTMLSelectElement)) return true;
  return values.every((value) => [...field.options].some((option) => option.value === value));
}

/** The server's elements and texts, which is what the visitor took the page to be. */
function outline(entry: Entry): string {
  let text = `<${entry.text ?? entry.node.nodeName}`;
  for (let child = entry.first; child; child = child.next) text += outline(child);
  return `${text}>`;
}

/** For each old element, the new one that stands where it did, if that is beyond doubt. */
function match(before: Groups, goesByPosition: boolean): Map<Element, Element> {
  const counterparts = new Map<Element, Element>();
  for (const [key, elements] of groupElements()) {
    const old = before.get(key);
    // On another page, the same position may be another row. Only a name of its own tells.
    const isNamed = elements.length === 1 && !key.startsWith(",,");
    if (old?.length !== elements.length || !(goesByPosition || isNamed)) continue;
    for (const [index, element] of old.entries())
      counterparts.set(element, elements[index] as Element);
  }
  return counterparts;
}

/** The body's elements in document order, grouped by all that tells them apart. */
function groupElements(): Groups {
  const groups: Groups = new Map();
  for (const element of document.body.querySelectorAll(":not([data-weft-owned] *)")) {
    const traits = ["id", "name", "type", TRIGGERS].map((name) => element.getAttribute(name));
    // The boxes or buttons of a group share their name.
    const isInGroup = traits[2] === "radio" || (traits[2] === "checkbox" && !traits[0]);
    const key = `${[...traits, element.localName, isInGroup && element.getAttribute("value")]}`;
    const group = groups.get(key) ?? [];
    groups.set(key, group);
    group.push(element);
  }
  return groups;
}
