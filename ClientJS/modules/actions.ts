// Runs client actions, and keeps their effects through patches and rebuilds.

import { isComposing, matches } from "../keys";
import { ATTRIBUTE, TRIGGERS } from "../protocol";
import type { RebuildingClient } from "./rebuild";
import { attach } from "./shared/behavior";
import { copy } from "./shared/clipboard";
import { hearsOnWindow } from "./shared/shortcuts";

const ACTIONS = "data-weft-actions";

/** What actions have decided for one element, whatever the server says. */
interface Overrides {
  attributes: Map<string, string | null>;
  classes: Map<string, boolean>;
}

export default function start(client: RebuildingClient): void {
  const overridden = new Map<Element, Overrides>();

  function run(element: Element, verb: string, values: string[]): void {
    const overrides = overridden.get(element) ?? { attributes: new Map(), classes: new Map() };
    overridden.set(element, overrides);
    if (verb.endsWith("Class")) {
      for (const name of values) {
        const isOn =
          verb === "toggleClass" ? !element.classList.contains(name) : verb === "addClass";
        overrides.classes.set(name, isOn);
      }
      restore(element, "class");
      return;
    }
    const [name = "", first = null, second = null] = values;
    const current = element.getAttribute(name);
    const isFirst = first === null ? current !== null : current === first;
    overrides.attributes.set(name, verb === "set" ? first : isFirst ? second : (first ?? ""));
    restore(element, name);
  }

  function restore(element: Element, name: string): void {
    const overrides = overridden.get(element);
    const value = overrides?.attributes.get(name);
    if (value === null) element.removeAttribute(name);
    else if (value !== undefined) element.setAttribute(name, value);
    if (name !== "class") return;
    for (const [token, isOn] of overrides?.classes ?? []) element.classList.toggle(token, isOn);
  }

  function handle(event: Event): void {
    if (isComposing(event)) return;
    const path = event.bubbles ? event.composedPath() : [event.target];
    const onWindow =
      event instanceof KeyboardEvent ? document.querySelectorAll(`[${ACTIONS}*="!w!"]`) : [];
    for (const element of new Set([...path, ...onWindow])) {
      if (!(element instanceof Element)) continue;
      for (const [, flag, verb = "", ...rest] of matching(element, ACTIONS, event)) {
        if (flag ? !hearsOnWindow(event, element) : !path.includes(element)) continue;
        const [selector, ...values] = rest.map(decodeURIComponent);
        for (const target of selector ? document.querySelectorAll(selector) : [element]) {
          if (verb === "copy") copy(client, target, values[0]);
          else run(target, verb, values);
        }
      }
      if (matching(element, TRIGGERS, event).some(([, flags]) => flags?.includes("s"))) return;
    }
  }

  const setAttribute = client.operations[ATTRIBUTE];
  client.operations[ATTRIBUTE] = (operands: [number, string]) => {
    setAttribute?.(operands as never);
    restore(client.lookUp(operands[0]).node as Element, operands[1]);
  };

  client.afterFrame.push((isNewEpoch) => {
    for (const [element, overrides] of overridden) {
      if (element.isConnected) continue;
      overridden.delete(element);
      const namesake = document.getElementById(element.getAttribute("id") ?? "");
      const successor = isNewEpoch && (namesake ?? client.successorOf?.(element));
      if (!successor) continue;
      overridden.set(successor, overrides);
      for (const name of [...overrides.attributes.keys(), "class"]) restore(successor, name);
    }
  });

  function listen(actions: string): void {
    for (const action of actions.split(" ")) {
      // This listens on the window, so that a form's fields are read before the core resets them.
      addEventListener(decodeURIComponent(action.split(/[:!]/)[0] as string), handle, true);
    }
  }

  attach(client, "actions", (_, actions) => {
    listen(actions);
    return { update: listen };
  });
}

/** Returns the items of an attribute that are for this event, each split into its parts. */
function matching(element: Element, attribute: string, event: Event): string[][] {
  const items = element.getAttribute(attribute)?.split(" ") ?? [];
  return items.map((item) => item.split("!")).filter(([name = ""]) => matches(name, event));
}
