// Brings keys to the elements that listen on the window, wherever the focus is.

import type { Client } from "../extensions";
import { TRIGGERS } from "../protocol";
import { hearsOnWindow } from "./shared/shortcuts";

export default function start(client: Client): void {
  client.hooks.hearsOnWindow = hearsOnWindow;
  for (const type of ["keydown", "keyup"]) {
    document.addEventListener(type, (event) => {
      for (const element of document.querySelectorAll(`[${TRIGGERS}*="!w"]`)) {
        if (!event.composedPath().includes(element)) client.deliver(event, element, false);
      }
    });
  }
}
