// Replaces the whole page, keeping what belongs to the visitor: edits, focus, scroll and the events
// that have yet to be sent.

import type { Client } from "../extensions";
import type { Outgoing } from "../outbox";
import { REBUILD_UNCHANGED, SAME_NODES } from "../protocol";
import { announce, readField, writeField } from "../values";
import startHead from "./head";
import { match, survey } from "./rebuild/matching";
import { noteState } from "./rebuild/state";

/** What the client knows as an epoch starts. */
export interface EpochStart {
  start: number;
  /** Whether the client's tree holds the nodes of the old page. */
  isOurs: boolean;
  /** Whether every event that was sent is known to have reached its session. */
  hasAllArrived: boolean;
  /** After a restore: the last event that the state shows (-1 with no state), and how its epoch ended. */
  savedEvent?: number;
  end?: number;
}

export type RebuildingClient = Client & {
  /**
   * Empties the page. Call the result once the new content is mounted, and call its result with
   * the held events once the outbox is open.
   */
  beginRebuild?(epoch: EpochStart): () => (held: Outgoing[]) => void;
  /** During a rebuild's frame, this finds the element that most likely has an old one's place. */
  successorOf?(old: Element): Element | undefined;
};

/** An edit that this many epochs left unanswered may be what ends them, so it is not sent again. */
const MAX_UNANSWERED = 2;

export default function start(client: RebuildingClient): void {
  // Every rebuild sets the head.
  startHead(client);
  function tellOfLoss(): void {
    if (client.trapNotice?.isConnected) return;
    client.showNotice("not-saved", "Your last action may not have been saved.");
  }
  client.commands.notSaved = tellOfLoss;
  /** The number that stands for the last action, once its epoch is over. */
  let earlierAction = -1;
  let afterFrame: (() => void) | undefined;
  client.afterFrame.push((isNewEpoch) => {
    if (isNewEpoch) return;
    client.successorOf = undefined;
    afterFrame?.();
  });

  /** For a field that was carried over: its values, and how many epochs left them unanswered. */
  const carriedEdits = new WeakMap<Element, [values: string, unanswered: number]>();

  function describeEdit(old: Element, savedEvent: number) {
    const values = readField(old);
    const sent = client.lastSent.get(old);
    const [carriedValues, count = 0] = carriedEdits.get(old) ?? [];
    let unanswered = carriedValues === `${values}` ? count : 0;
    if (sent) unanswered = client.outstanding().includes(sent) ? unanswered + 1 : 0;
    // A draft is neither what was sent nor what the server answered.
    const isSaved =
      (sent?.number ?? Infinity) <= savedEvent &&
      !client.hasUnseenEdit(old) &&
      [`${sent?.values}`, `${readMarkup(old.outerHTML)}`].includes(`${values}`);
    return { old, values, unanswered, isSaved };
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

  client.beginRebuild = ({ start, isOurs, hasAllArrived, savedEvent, end }) => {
    // An island replaces `document.body`, so that must be spelled out.
    const body = document.body;
    if (end) takeBack(savedEvent as number);
    // An action that was sent may have run, so it is never sent again.
    const isDoubtful = client.outstanding().some(({ number, field }) => number && !field);
    const lastAction = client.lastSent.get(body)?.number ?? earlierAction;
    earlierAction = Math.min(lastAction, 0);
    const isUnsaved = lastAction > (savedEvent ?? Infinity);
    let hasLoss = isUnsaved || (isDoubtful && !hasAllArrived && !end);
    client.lastSent.delete(body);

    const before = survey(client, isOurs);
    const oldElements = before.elements.map(({ element }) => element);
    let unplaced = oldElements
      .filter((element) => client.edited.has(element))
      .map((field) => describeEdit(field, savedEvent ?? 0));
    const focused = document.activeElement as HTMLInputElement;
    const { selectionStart, selectionEnd, selectionDirection } = focused;
    const scrolled = [...document.querySelectorAll("*")]
      .map((element) => [element, element.scrollLeft, element.scrollTop] as const)
      .filter(([, left, top]) => left || top);

    const restoreState = noteState(client, oldElements);

    // Where the nodes were never ours, there is no telling them from anyone else's.
    if (!isOurs) body.replaceChildren();
    else {
      for (let entry = client.lookUp(0).first; entry; entry = entry.next) {
        if (entry.node.parentNode === body) (entry.node as ChildNode).remove();
      }
    }
    client.resetTree();

    let successors: Map<Element, Element>;
    /** The old fields whose edits are too risky to send. */
    const withheld: Element[] = [];

    /** Writes the edits that have a field by now, and returns the fields to tell the server of. */
    function placeEdits(): Element[] {
      const written: Element[] = [];
      unplaced = unplaced.filter(({ old, values, unanswered, isSaved }) => {
        const field = successors.get(old);
        if (!field?.isConnected || !offers(field, values)) return true;
        if (`${values}` === `${readField(field)}`) return false;
        if (isSaved && hasOwnValue(field, client.edited.get(old) as string)) return false;
        carriedEdits.set(field, [`${values}`, unanswered]);
        client.edited.set(field, field.outerHTML);
        writeField(field, values);
        if (unanswered < MAX_UNANSWERED) written.push(field);
        else withheld.push(old);
        return false;
      });
      return written;
    }

    /** Gives the visitor back the texts of a submit that emptied its form and will not run. */
    function refill({ element, values }: Outgoing): void {
      const texts = values.flatMap((name, index) => (index % 2 ? [] : [[name, values[index + 1]]]));
      for (const old of oldElements as HTMLInputElement[]) {
        const field = successors.get(old) as HTMLInputElement | undefined;
        const index = old.form === element ? texts.findIndex(([name]) => name === old.name) : -1;
        const text = index < 0 ? "" : texts.splice(index, 1)[0]?.[1];
        if (!text || old.value || !field?.matches(":read-write") || field.value) continue;
        writeField(field, [text]);
        announce(field);
      }
    }

    // The answer to one edit may bring the field or the option that another needs.
    function awaitAnswers(fields: Element[]): void {
      const isWaiting = unplaced.length > 0 && fields.some(client.hasUnseenEdit);
      // The server tells of any saved edit that it has dropped. Its field may just be late.
      const isEditLost = !isWaiting && unplaced.some(({ isSaved }) => !isSaved);
      if (withheld.splice(0).length > 0 || hasLoss || isEditLost) tellOfLoss();
      hasLoss = false;
      afterFrame = undefined;
      if (!isWaiting) return;
      afterFrame = () => {
        if (fields.some(client.hasUnseenEdit)) return;
        successors = new Map([...successors, ...match(before, survey(client, true), false)]);
        const written = placeEdits();
        written.forEach(announce);
        awaitAnswers(written);
      };
    }

    return () => {
      const after = survey(client, true);
      const readsSame = (old: Element, successor?: Element): boolean =>
        isOurs && !!successor && before.readings.get(old) === after.readings.get(successor);
      const isSame =
        (start === REBUILD_UNCHANGED || end === SAME_NODES || readsSame(body, body)) &&
        (!before.keys || before.keys === after.keys);
      successors = match(before, after, isSame);
      const written = placeEdits();

      // A wrong guess at what is open or scrolled does no harm.
      const byPosition = isSame ? successors : match(before, after, true);
      client.successorOf = (old) => successors.get(old) ?? byPosition.get(old);
      restoreState(client.successorOf);

      const field = successors.get(focused) as HTMLInputElement | undefined;
      field?.focus();
      if (typeof selectionStart === "number")
        field?.setSelectionRange(selectionStart, selectionEnd, selectionDirection ?? undefined);
      for (const [old, left, top] of scrolled) {
        const element = client.successorOf(old) ?? old;
        element.scrollTo({ left, top, behavior: "instant" });
      }

      return (held) => {
        // A submit still means what it did if its form reads the same and has all of its edits.
        const missing = [...withheld, ...unplaced.map(({ old }) => old)];
        const sameForms = held
          .filter(({ name }) => name === "submit")
          .map(({ element }) => element)
          .filter((form) => readsSame(form, successors.get(form)))
          .filter((form) => !missing.some((old) => isIn(form, old)));
        const targetOf = (old: Element): Element | undefined => {
          if (old === body) return body;
          const isAsSeen = isSame || sameForms.some((form) => isIn(form, old));
          return isAsSeen ? successors.get(old) : undefined;
        };
        const dropped = held.filter(({ element }) => !targetOf(element));
        const kept = held
          .filter((event) => !dropped.includes(event))
          .map((event) => ({
            ...event,
            element: targetOf(event.element) as Element,
            field: event.field && targetOf(event.field),
          }));

        // The edits go first, because the visitor had made them when the held events happened.
        for (const field of written) {
          if (!kept.some((event) => event.field === field)) announce(field);
        }
        for (const event of kept) client.post(event);
        for (const event of dropped.reverse()) if (event.name === "submit") refill(event);
        hasLoss ||= dropped.some(({ field }) => !field);
        awaitAnswers(written);
      };
    };
  };
}

/** Returns the values that a field's markup gives it. */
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

function isIn(form: Element, element: Element): boolean {
  return ((element as HTMLInputElement).form ?? element.closest("form")) === form;
}

/** Returns whether a field can take these values. */
function offers(field: Element, values: string[]): boolean {
  if (!(field instanceof HTMLSelectElement)) return true;
  return values.every((value) => [...field.options].some((option) => option.value === value));
}
