// Switches tabs at once, and moves among them by the arrow keys.

import type { Client } from "../extensions";
import { around, controlledBy, logicalKey, neighbour } from "./shared/elements";
import { guesses } from "./shared/guesses";

const TAB = "[data-weft-tabs]>[role=tab]:enabled";

export default function start(client: Client): void {
  const guess = guesses(client, ({ element }) => element.matches(TAB));
  const tabsBeside = (tab: Element): HTMLElement[] => [
    ...(tab.parentElement?.querySelectorAll<HTMLElement>(TAB) ?? []),
  ];

  addEventListener("click", (event) => {
    const chosen = around(event, TAB);
    for (const tab of chosen ? tabsBeside(chosen) : []) {
      guess(tab, "aria-selected", `${tab === chosen}`);
      guess(tab, "tabindex", tab === chosen ? "0" : "-1");
      const panel = controlledBy(tab);
      if (panel) guess(panel, "hidden", tab === chosen ? null : "");
    }
  });

  addEventListener("keydown", (event) => {
    const tab = around(event, TAB);
    const next =
      tab &&
      !event.altKey &&
      !event.metaKey &&
      neighbour(tabsBeside(tab), tab, logicalKey(event), ["Back", "Forward"]);
    if (!next) return;
    event.preventDefault();
    next.focus();
    next.click();
  });
}
