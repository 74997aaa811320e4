// Finds the elements of a page again in the page that replaces it.
//
// Keys say which field or form is which. A reading says whether something still reads the same.

import type { Client } from "../../extensions";
import { MARKUP, TRIGGERS } from "../../protocol";
import type { Entry } from "../../tree";

/** What is known of one element. It is noted while the element is still in its page. */
interface Description {
  element: Element;
  /** The server's key for the place of a field or a form. */
  key?: string;
  /** The element's tag and type, its own id and name, and the value that a box stands for. */
  traits: string;
  hasOwnName: boolean;
  /** Whether this is a checkbox that only the text beside it tells from the others. */
  isBareBox: boolean;
  /** The reading of a keyed field's label. */
  label?: string;
}

export interface Survey {
  elements: Description[];
  /** The reading of each of the server's elements, the body included. */
  readings: Map<Node, string>;
  /** All keys in document order. */
  keys: string;
}

/** Another session gives out these ids and names in another order, so they identify nothing. */
const GENERATED = /^weft-[\d-]+$/;

/** Takes note of the page. Unless `isOurs`, the client's tree cannot say what the page reads. */
export function survey(client: Client, isOurs: boolean): Survey {
  const readings = new Map<Node, string>();
  if (isOurs) read(client.lookUp(0), readings);
  const all = [...document.body.querySelectorAll(":not([data-weft-owned] *)")];
  const elements = all.map((element): Description => {
    const key = client.entryOf(element)?.key;
    const isBox = key && element.getAttribute("type")?.match(/^(checkbox|radio)$/);
    const [type, id, name, value] = ["type", "id", "name", "value"].map((attribute) =>
      element.getAttribute(attribute)?.replace(GENERATED, ""),
    );
    const isBareBox = !!isBox && !id && !name && !value;
    let label: Element | null | undefined = (element as HTMLInputElement).labels?.[0];
    if (isBareBox) label ??= element;
    while (isBareBox && label && !label.textContent?.trim()) label = label.parentElement;
    return {
      element,
      key,
      traits: `${[element.localName, type, id, name, /^(checkbox|radio)$/.test(`${type}`) && value]}`,
      hasOwnName: !!(id || name),
      isBareBox,
      label: key && label ? readings.get(label) : undefined,
    };
  });
  return { elements, readings, keys: `${elements.flatMap(({ key }) => key ?? [])}` };
}

/**
 * Returns what a node reads: its elements, its texts, and where its links and pictures lead.
 * The texts are the server's, since a translator may have changed the page's. The server's
 * `HTMLNode.digest` is a hash of the same things.
 */
function read(entry: Entry, readings: Map<Node, string>): string {
  if (entry.text !== undefined) return `<${entry.text}>`;
  const element = entry.node as Element;
  let reading = `<${[element.localName, element.getAttribute("href"), element.getAttribute("src")]}`;
  if (element.hasAttribute(MARKUP)) reading += element.textContent;
  for (let child = entry.first; child; child = child.next) reading += read(child, readings);
  reading += ">";
  readings.set(element, reading);
  return reading;
}

/**
 * Returns the successor of each old element that has one beyond doubt. A keyed element goes by its
 * key. Any other goes by its position if the page `isSame`, and otherwise by its own id or name.
 */
export function match(before: Survey, after: Survey, isSame: boolean): Map<Element, Element> {
  // The fields of one view share a key, so their labels tell them apart. A label that only one of
  // the pages has was reworded, unless it is all that says what a checkbox means.
  const oldLabels = new Set(before.elements.map(({ label }) => label));
  const newLabels = new Set(after.elements.map(({ label }) => label));
  const hasReadings = before.readings.size > 0;

  function group({ elements, readings }: Survey): Map<string, Element[]> {
    const groups = new Map<string, Element[]>();
    for (const { element, key, traits, hasOwnName, isBareBox, label } of elements) {
      let name: string;
      // A page that has never been live has no keys.
      if (key && before.keys) {
        const isKept = isBareBox || (oldLabels.has(label) && newLabels.has(label));
        name = `key ${[key, traits, !isSame && isKept && label]}`;
      } else if (!isSame && !hasOwnName && element.localName === "details") {
        name = `own details ${element.querySelector("summary")?.textContent}`;
      } else if (isSame && hasReadings && readings.has(element)) name = `tag ${element.localName}`;
      else if (isSame) name = `traits ${[traits, element.getAttribute(TRIGGERS)]}`;
      else if (hasOwnName) name = `own ${traits}`;
      else continue;
      const members = groups.get(name) ?? [];
      members.push(element);
      groups.set(name, members);
    }
    return groups;
  }

  const successors = new Map<Element, Element>();
  const newGroups = group(after);
  for (const [name, old] of group(before)) {
    const found = newGroups.get(name);
    if (found?.length !== old.length || (name.startsWith("own") && old.length > 1)) continue;
    for (const [index, element] of old.entries()) successors.set(element, found[index] as Element);
  }
  return successors;
}
