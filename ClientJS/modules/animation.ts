// Animates the changes of a frame that comes with the command `animate`.

import type { Client } from "../extensions";
import { ATTRIBUTE, COMMAND, MOUNT, MOVE, REMOVE } from "../protocol";

/** More elements than this are not measured. */
const MOST = 300;
const BLENDED = [
  "opacity",
  "color",
  "backgroundColor",
  "borderColor",
  "borderRadius",
  "translate",
  "scale",
  "rotate",
  "filter",
  "width",
  "height",
  "padding",
] as const;

type Look = Record<string, string>;

export default function start(client: Client): void {
  const { operations, lookUp, hooks } = client;
  /** The frame that first needs this module has begun before it could be looked at. */
  let isAnimated = true;
  const places = new Map<Element, DOMRect>();
  const looks = new Map<Element, Look>();
  const parents = new Set<Element>();

  const skips = hooks.skipsFrame;
  hooks.skipsFrame = (changes) => {
    isAnimated = changes.some(([code, , name]) => code === COMMAND && name === "animate");
    for (const notes of [places, looks, parents]) notes.clear();
    return skips?.(changes) ?? false;
  };

  function notePlaces(parent: Node | null | undefined): void {
    if (
      !(parent instanceof Element) ||
      parents.has(parent) ||
      places.size + parent.children.length > MOST
    )
      return;
    parents.add(parent);
    for (const child of parent.children) places.set(child, child.getBoundingClientRect());
  }

  const notes: Record<number, (operands: [number, number | string]) => unknown> = {
    [MOUNT]: ([parent]) => notePlaces(lookUp(parent).node),
    [MOVE]: ([, first]) => notePlaces(lookUp(first as number).node.parentNode),
    [REMOVE]: ([first]) => notePlaces(lookUp(first).node.parentNode),
    [ATTRIBUTE]([id, name]) {
      const element = lookUp(id).node as Element;
      if ((name === "style" || name === "class") && !looks.has(element) && looks.size < MOST)
        looks.set(element, lookOf(element));
    },
  };
  for (const [code, note] of Object.entries(notes)) {
    const operation = operations[+code];
    operations[+code] = (operands: [number, number]) => {
      if (isAnimated) note(operands);
      operation?.(operands as never);
    };
  }

  client.commands.animate = (scope, timing = "") => {
    if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
    const [duration = "", easing, delay = ""] = timing.split(" ");
    const options: KeyframeAnimationOptions = {
      duration: 1000 * Number.parseFloat(duration),
      delay: 1000 * Number.parseFloat(delay),
      easing,
      fill: "backwards",
    };
    const animations: [Element, Keyframe[]][] = [];
    for (const child of [...parents].flatMap((parent) => [...parent.children])) {
      const [before, after] = [places.get(child), child.getBoundingClientRect()];
      if (!before && !child.hasAttribute("data-weft-transition"))
        animations.push([child, [{ opacity: 0, offset: 0 }]]);
      if (before && (before.x !== after.x || before.y !== after.y)) {
        animations.push([
          child,
          [{ transform: `translate(${before.x - after.x}px,${before.y - after.y}px)`, offset: 0 }],
        ]);
      }
    }
    for (const [element, before] of looks) {
      // One that is still on its way goes on from where it is.
      for (const running of element.getAnimations()) if (running.id === "weft") running.cancel();
      const after = lookOf(element);
      const changed = Object.entries(before).filter(([name, value]) => after[name] !== value);
      if (changed.length)
        animations.push([element, [{ ...Object.fromEntries(changed), offset: 0 }]]);
    }
    for (const [element, frames] of animations)
      if (scope.contains(element)) element.animate(frames, { ...options, id: "weft" });
  };
}

function lookOf(element: Element): Look {
  const style = getComputedStyle(element);
  return Object.fromEntries(BLENDED.map((name) => [name, style[name]]));
}
