// Sets the DOM properties that the server writes as `data-weft-set-NAME` attributes.

import type { Client } from "../extensions";
import { attach } from "./shared/behavior";

const PREFIX = "data-weft-set-";

export default function start(client: Client): void {
  /** For each name that has no class yet, what to do when it gets one. */
  const waiting = new Map<string, Set<() => void>>();

  // A promise for each element would keep it alive for as long as its name stays undefined.
  function upgradesOf(name: string): Set<() => void> {
    let upgrades = waiting.get(name);
    if (!upgrades) {
      upgrades = new Set();
      waiting.set(name, upgrades);
      customElements.whenDefined(name).then(() => {
        for (const upgrade of waiting.get(name) ?? []) upgrade();
        waiting.delete(name);
      });
    }
    return upgrades;
  }

  attach(client, "properties", (element) => {
    let applied = new Map<string, string>();

    function update(): void {
      const before = applied;
      applied = read(element);
      for (const name of before.keys()) if (!applied.has(name)) set(element, name);
      for (const [name, json] of applied) if (json !== before.get(name)) set(element, name, json);
    }

    // A value that was set before the class came would hide the class's setter.
    function upgrade(): void {
      for (const [name, json] of applied) {
        if (Object.getOwnPropertyDescriptor(element, name)?.writable) {
          Reflect.deleteProperty(element, name);
        }
        set(element, name, json);
      }
    }

    const { localName } = element;
    if (!element.matches(":defined") && localName.includes("-")) upgradesOf(localName).add(upgrade);
    update();
    return { update, teardown: () => waiting.get(localName)?.delete(upgrade) };
  });
}

function read(element: Element): Map<string, string> {
  const properties = new Map<string, string>();
  for (const { name, value } of element.attributes) {
    if (!name.startsWith(PREFIX)) continue;
    const property = name.slice(PREFIX.length).replace(/-(.)/g, (_, first) => first.toUpperCase());
    properties.set(property, value);
  }
  return properties;
}

/** A setter is a component's code, and one that throws must not keep the others from running. */
function set(element: Element, name: string, json?: string): void {
  try {
    Object.assign(element, { [name]: json && JSON.parse(json) });
  } catch (error) {
    reportError(error);
  }
}
