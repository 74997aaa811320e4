// Keeps each popover beside the view that it belongs to. On a phone the stylesheet makes it a sheet.

import type { Client } from "../extensions";
import { attach } from "./shared/behavior";
import { onLayout, place, type Side } from "./shared/place";

const phone = matchMedia("(max-width: 30rem)");

export default function start(client: Client): void {
  const popovers = new Set<HTMLElement>();

  function update(): void {
    for (const popover of popovers) {
      const [name = "", side] = popover.dataset.weftPopover?.split(" ") ?? [];
      const [anchor] = document.getElementsByClassName(name);
      if (phone.matches || !anchor) popover.removeAttribute("style");
      else place(popover, anchor.getBoundingClientRect(), side as Side, 8, true);
    }
  }

  attach(client, "popover", (popover) => {
    popovers.add(popover);
    // The dialog has to open first, and may do so later in this frame.
    queueMicrotask(update);
    return { teardown: () => popovers.delete(popover) };
  });
  onLayout(client, update);
}
