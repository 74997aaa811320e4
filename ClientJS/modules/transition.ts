// Gives elements CSS classes as they come and go, and keeps those that go until they are done.

import type { Client } from "../extensions";
import { MOUNT, REMOVE } from "../protocol";
import type { Entry } from "../tree";

/** A transition is cut off after this many milliseconds. The server waits longer. */
const LONGEST = 5000;

export default function start(client: Client): void {
  const { operations, lookUp } = client;
  let added: HTMLElement[] = [];
  let removed: Entry[] = [];
  /** The elements that are coming, with the class that says so. */
  const entering = new Map<HTMLElement, string>();
  const leaving = new Map<HTMLElement, { id: number; gone: Promise<void> }>();

  const mount = operations[MOUNT];
  operations[MOUNT] = (operands: [number, number]) => {
    const [parent, previous] = operands;
    const first = () => (previous ? lookUp(previous).next : lookUp(parent).first);
    const end = first();
    mount?.(operands as never);
    for (let entry = first(); entry && entry !== end; entry = entry.next) {
      if (nameOf(entry.node)) added.push(entry.node as HTMLElement);
    }
  };

  const remove = operations[REMOVE];
  operations[REMOVE] = (operands: [number, number?]) => {
    const [first, last = first] = operands;
    for (let entry: Entry | undefined = lookUp(first); entry; entry = entry.next) {
      if (nameOf(entry.node) && isAnimated()) {
        entry.lingers = true;
        retire(entry.node as HTMLElement);
        removed.push(entry);
      }
      if (entry.id === last) break;
    }
    remove?.(operands as never);
  };

  client.afterFrame.push((isNewEpoch) => {
    const [coming, going] = [added, removed];
    added = [];
    removed = [];
    // A patch may have replaced the classes of an element that is still coming.
    for (const [element, name] of entering) element.classList.add(name);
    if (isNewEpoch) for (const element of leaving.keys()) discard(element);
    else if (isAnimated()) enter(coming.filter((element) => client.entryOf(element)));
    exit(going);
    for (const element of leaving.keys()) yieldIDs(element);
  });

  client.commands.awaitExit = async (body, ticket = "", ...ids) => {
    const wanted = new Set(ids.map(Number));
    await Promise.all([...leaving.values()].map(({ id, gone }) => wanted.has(id) && gone));
    client.post({ element: body, name: "exited", values: [ticket] });
  };

  // Each step is taken for all elements before the next, so that styles are computed only twice.
  function enter(elements: HTMLElement[]): void {
    for (const element of elements) element.classList.add(`${nameOf(element)}-hidden`);
    for (const element of elements) element.getAnimations();
    for (const element of elements) {
      const name = nameOf(element);
      entering.set(element, `${name}-enter`);
      element.classList.replace(`${name}-hidden`, `${name}-enter`);
    }
    for (const element of elements) animationsEnd(element).then(() => endEntry(element));
  }

  function endEntry(element: HTMLElement): void {
    const name = entering.get(element);
    if (!name) return;
    entering.delete(element);
    element.classList.toggle(name, false);
    if (!element.classList.length) element.removeAttribute("class");
  }

  function exit(entries: Entry[]): void {
    for (const { node } of entries) {
      const element = node as HTMLElement;
      endEntry(element);
      element.classList.add(`${nameOf(element)}-exit`, `${nameOf(element)}-hidden`);
    }
    for (const { id, node } of entries) {
      const element = node as HTMLElement;
      leaving.set(element, { id, gone: animationsEnd(element).then(() => discard(element)) });
    }
  }

  function discard(element: HTMLElement): void {
    leaving.delete(element);
    // Closing gives the focus back to where it was.
    if (element instanceof HTMLDialogElement) element.close();
    element.remove();
  }
}

function nameOf(node: Node): string | null {
  return node instanceof Element ? node.getAttribute("data-weft-transition") : null;
}

function isAnimated(): boolean {
  return !document.hidden && !matchMedia("(prefers-reduced-motion: reduce)").matches;
}

/** Makes an element a mere picture: it takes no input, and its fields are not part of a form. */
function retire(element: HTMLElement): void {
  element.inert = true;
  element.setAttribute("inert", "");
  for (const field of [element, ...element.querySelectorAll("*")]) {
    if (field.matches("input,textarea,select")) field.setAttribute("form", "");
  }
}

/** Gives up the ids that other elements have taken, so that labels and selectors find those. */
function yieldIDs(element: HTMLElement): void {
  for (const holder of [element, ...element.querySelectorAll("[id]")]) {
    const id = holder.getAttribute("id");
    if (id && document.querySelectorAll(`#${CSS.escape(id)}`)[1]) holder.removeAttribute("id");
  }
}

/** The timer is for a tab that is hidden meanwhile, where animations are not seen to finish. */
function animationsEnd(element: HTMLElement): Promise<unknown> {
  const timeLeft = (animation: Animation) =>
    Number(animation.effect?.getComputedTiming().endTime) - Number(animation.currentTime);
  const animations = element
    .getAnimations({ subtree: true })
    .filter((animation) => Number.isFinite(timeLeft(animation)));
  const longest = animations.reduce((time, animation) => Math.max(time, timeLeft(animation)), 0);
  return Promise.race([
    Promise.allSettled(animations.map((animation) => animation.finished)),
    new Promise((resolve) => setTimeout(resolve, Math.min(longest + 100, LONGEST))),
  ]);
}
