// Empties a field as Enter sends its text, so that the next can be typed without waiting.

import type { Client } from "../extensions";

export default function start(client: Client): void {
  // This bubbles, so it comes after the client has sent the key and cancelled its default.
  addEventListener("keydown", ({ key, target, defaultPrevented }) => {
    const field = target as HTMLInputElement;
    if (key !== "Enter" || !defaultPrevented || !client.entryOf(field)) return;
    if (!field.matches("[data-weft-clears]")) return;
    field.value = "";
    field.dispatchEvent(new Event("input", { bubbles: true }));
  });
}
