// Reports the sizes of the elements that have an `onResize` action.

import type { Client } from "../extensions";
import { attach } from "./shared/behavior";
import { reporter } from "./shared/reporter";

export default function start(client: Client): void {
  const unsent = new Map<Element, string[]>();

  const check = reporter(client, "weft-resize", () => {
    const reports = [...unsent];
    unsent.clear();
    return reports;
  });

  const observer = new ResizeObserver((entries) => {
    for (const { target, contentRect } of entries) {
      unsent.set(target, [`${contentRect.width} ${contentRect.height}`]);
    }
    check();
  });

  // A rebuild makes new elements, so each session hears of each size.
  attach(client, "resize", (element) => {
    observer.observe(element);
    return {
      teardown() {
        observer.unobserve(element);
        unsent.delete(element);
      },
    };
  });
}
