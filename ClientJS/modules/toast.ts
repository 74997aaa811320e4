// Lifts toasts into the top layer, and stacks them.

import type { Client } from "../extensions";
import { attach } from "./shared/behavior";

export default function start(client: Client): void {
  const regions = new Set<HTMLElement>();
  attach(client, "toast", (region) => {
    regions.add(region);
    region.popover = "manual";
    return { teardown: () => regions.delete(region) };
  });

  function stack(): void {
    let below = 0;
    for (const region of regions) {
      region.togglePopover(true);
      if (!region.firstElementChild) continue;
      region.style.marginBottom = `${below}px`;
      below += region.offsetHeight + 8;
    }
  }
  client.afterFrame.push(stack);
  stack();
}
