// Replaces the whole page, keeping what belongs to the visitor: field values, focus and scroll.

import type { Client } from "../extensions";
import type { Outgoing } from "../outbox";
import { NOT_SAVED, REBUILD_UNCHANGED, RESTORED, SAME_NODES } from "../protocol";
import { detach, type Entry } from "../tree";
import { announce, readField, writeField } from "../values";
import startHead from "./head";
import { groupElements, hasOwnName, match } from "./rebuild/matching";

export interface Rebuild {
  /** The new element to send an old one's held events to, if its page or form is as it was. */
  heir(element: Element): Element | undefined;
  /** Tells the server the values of the fields that were carried over. */
  resendFields(): void;
}

export type RebuildingClient = Client & {
  /** Empties the page. Call the result once the new content is mounted. */
  beginRebuild?(
    wasAdopted: boolean,
    start: number,
    savedEvent?: number,
    end?: number,
  ): () => Rebuild;
};

const BARE_BOX = ":is([type=checkbox],[type=radio]):not([name],[value])";

/** An edit that this many epochs ended without answering may be what ends them. */
const MAX_STRIKES = 2;

export default function start(client: RebuildingClient): void {
  // Every rebuild sets the head.
  startHead(client);
  let afterFrame: (() => void) | undefined;
  client.afterFrame.push((isNewEpoch) => isNewEpoch || afterFrame?.());

  /** For a field that was carried over: its values, and how many epochs left them unanswered. */
  const suspects = new WeakMap<Element, [values: string, strikes: number]>();

  function countStrikes(field: Element): number {
    const [values, count = 0] = suspects.get(field) ?? [];
    const earlier = values === `${readField(field)}` ? count : 0;
    const edit = client.lastSent.get(field);
    if (!edit) return earlier;
    return client.outstanding().includes(edit) ? earlier + 1 : 0;
  }

  /** Whether all that the visitor did to a field is among the events up to `savedEvent`. */
  function isSaved(field: Element, savedEvent: number): boolean {
    const edit = client.lastSent.get(field);
    if (!edit || (edit.number as number) > savedEvent || client.hasUnseenEdit(field)) return false;
    // A draft is neither what was sent nor what the server answered.
    const values = `${readField(field)}`;
    return values === `${edit.values}` || values === `${readMarkup(field.outerHTML)}`;
  }

  /** Holds the events after `lastRun` again, as if they had never been sent. */
  function takeBack(lastRun: number): void {
    const unrun = client.outstanding().filter((event) => (event.number ?? 0) > lastRun);
    client.resumeOutbox(undefined, lastRun);
    for (const event of unrun) {
      event.number = undefined;
      client.lastSent.delete(event.field ?? document.body);
    }
  }

  client.beginRebuild = (wasAdopted, start, savedEvent, end) => {
    if (end) takeBack(savedEvent as number);
    const nodes = end === SAME_NODES ? elementsIn(client.lookUp(0)) : undefined;
    const before = groupElements(client);
    const named = new Set([...before].flatMap(([key, all]) => (hasOwnName(key, all) ? all : [])));
    const focused = document.activeElement as HTMLInputElement;
    const { selectionStart, selectionEnd } = focused;
    const scrolled = [...document.querySelectorAll("*")]
      .map((element) => [element, element.scrollLeft, element.scrollTop] as const)
      .filter(([, left, top]) => left || top);
    const seen = start === RESTORED && outline(client.lookUp(0));
    const goesByPosition = start === REBUILD_UNCHANGED || start === RESTORED;

    let unplaced = [...before.values()].flat().filter((element) => client.edited.has(element));
    const strikes = new Map(unplaced.map((field) => [field, countStrikes(field)]));
    const saved = new Set(unplaced.filter((field) => isSaved(field, savedEvent ?? 0)));
    const lastAction = client.lastSent.get(document.body)?.number ?? 0;
    client.lastSent.delete(document.body);
    let isLoss = lastAction > (savedEvent ?? lastAction);

    const held = client.outstanding().filter((event) => !event.number);
    const submits = held.filter((event) => event.name === "submit");
    const outlineOf = (element: Element): string | undefined => {
      const entry = client.entryOf(element);
      return entry && outline(entry);
    };
    const seenForms = new Map(submits.map(({ element }) => [element, seen && outlineOf(element)]));

    // Where the nodes were never ours, there is no telling them from anyone else's.
    if (!wasAdopted) document.body.replaceChildren();
    else for (let entry = client.lookUp(0).first; entry; entry = entry.next) detach(entry.node);
    client.resetTree();

    let carried: Element[] = [];
    let isSame = false;

    function placeEdits(counterparts: Map<Element, Element>): void {
      unplaced = unplaced.filter((old) => {
        const field = counterparts.get(old);
        const values = readField(old);
        if (!field || !offers(field, values)) return true;
        if (`${values}` === `${readField(field)}`) return false;
        if (saved.has(old) && hasOwnValue(field, client.edited.get(old) as string)) return false;
        // A tick acts on its row, and on another page this may be another row.
        if (!isSame && field.matches(BARE_BOX) && !named.has(old)) return true;
        const count = strikes.get(old) as number;
        suspects.set(field, [`${values}`, count]);
        client.edited.set(field, field.outerHTML);
        writeField(field, values);
        if (count < MAX_STRIKES) carried.push(field);
        else isLoss = true;
        return false;
      });
    }

    /** Whether a form's submit means what it did, whatever has changed around the form. */
    function isSameForm(old: Element, counterparts: Map<Element, Element>): boolean {
      const form = counterparts.get(old);
      if (!form || seenForms.get(old) !== outlineOf(form)) return false;
      const isNamed = [...named].some(
        (element) => isIn(old, element) && isIn(form, counterparts.get(element)),
      );
      // The submit would overtake an edit that has yet to be sent again.
      const lacksEdit = [...strikes.keys()].some((field) => {
        const heir = counterparts.get(field);
        return (
          isIn(old, field) &&
          client.lastSent.has(field) &&
          !held.some((event) => event.field === field) &&
          (!heir || suspects.has(heir) || unplaced.includes(field))
        );
      });
      return isNamed && !lacksEdit;
    }

    /** Gives the visitor back the texts of a submit that emptied its form and will not run. */
    function refill({ element, values }: Outgoing, counterparts: Map<Element, Element>): void {
      const texts = values.flatMap((name, index) => (index % 2 ? [] : [[name, values[index + 1]]]));
      for (const [old, field] of counterparts as Map<HTMLInputElement, HTMLInputElement>) {
        if (old.form !== element) continue;
        const index = texts.findIndex(([name]) => name === old.name);
        const text = index < 0 ? "" : texts.splice(index, 1)[0]?.[1];
        if (!text || old.value || field.value || !field.matches(":read-write")) continue;
        writeField(field, [text]);
        carried.push(field);
      }
    }

    // The answer to one edit may bring the field or the option that another needs.
    function resendFields(): void {
      // An edit that was held until now has told the server already.
      const fresh = carried.filter((field) => !client.hasUnseenEdit(field));
      fresh.forEach(announce);
      carried = carried.filter(client.hasUnseenEdit);
      afterFrame = undefined;
      if (isLoss || (unplaced.length > 0 && carried.length === 0))
        client.showNotice("not-saved", NOT_SAVED);
      isLoss = false;
      if (unplaced.length === 0 || carried.length === 0) return;
      afterFrame = () => {
        if (carried.some(client.hasUnseenEdit)) return;
        carried = [];
        placeEdits(match(before, groupElements(client), goesByPosition));
        resendFields();
      };
    }

    return () => {
      const twins = nodes && pair(nodes, elementsIn(client.lookUp(0)));
      isSame =
        start === REBUILD_UNCHANGED || !!twins || (!!seen && seen === outline(client.lookUp(0)));
      const counterparts = new Map([
        ...match(before, groupElements(client), goesByPosition),
        ...(twins ?? []),
      ]);
      placeEdits(counterparts);
      const sameForms = [...seenForms.keys()].filter((form) => isSameForm(form, counterparts));
      const heir = (element: Element): Element | undefined =>
        isSame || sameForms.some((form) => isIn(form, element))
          ? counterparts.get(element)
          : undefined;
      for (const submit of submits.reverse()) {
        if (!heir(submit.element)) refill(submit, counterparts);
      }
      const field = counterparts.get(focused) as HTMLInputElement | undefined;
      field?.focus();
      if (typeof selectionStart === "number")
        field?.setSelectionRange(selectionStart, selectionEnd);
      for (const [element, left, top] of scrolled) {
        (counterparts.get(element) ?? element).scrollTo({ left, top, behavior: "instant" });
      }
      return { heir, resendFields };
    };
  };
}

/** The values that a field's markup gives it. */
function readMarkup(markup: string): string[] {
  const template = document.createElement("template");
  template.innerHTML = markup;
  const field = template.content.firstElementChild;
  return field ? readField(field) : [];
}

/** State that is not saved comes back empty, or as it was before the visitor edited it. */
function hasOwnValue(field: Element, markupBeforeEdit: string): boolean {
  const values = `${readField(field)}`;
  return values !== "" && values !== `${readMarkup(markupBeforeEdit)}`;
}

/** A form's own `contains` is hidden by any field of that name. */
function isIn(form: Element, element: Element | undefined): boolean {
  return Node.prototype.contains.call(form, element ?? null);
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

/** The server's elements below `entry`, in document order. */
function elementsIn(entry: Entry, found: Element[] = []): Element[] {
  for (let child = entry.first; child; child = child.next) {
    if (child.node instanceof Element) found.push(child.node);
    elementsIn(child, found);
  }
  return found;
}

/** Their numbers differ while an element that the server has let go of is still on its way out. */
function pair(old: Element[], elements: Element[]): Map<Element, Element> | undefined {
  if (old.length !== elements.length) return undefined;
  return new Map(old.map((element, index) => [element, elements[index] as Element]));
}
