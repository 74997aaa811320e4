// Gives the events of a pointer their values.

import type { Client } from "../extensions";
import { modifiers } from "../keys";

export default function start(client: Client): void {
  client.hooks.describePointer = (event, element) => {
    if (!event.type.startsWith("pointer")) return [];
    const { clientX = 0, clientY = 0, buttons = 0 } = event as PointerEvent;
    const { x, y } = element.getBoundingClientRect();
    return [clientX - x, clientY - y, buttons, modifiers(event as PointerEvent)].map(String);
  };
}
