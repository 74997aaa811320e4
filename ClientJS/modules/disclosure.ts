// Opens and closes a disclosure group at once.

import type { Client } from "../extensions";
import { around, controlledBy } from "./shared/elements";
import { guesses } from "./shared/guesses";

const BUTTON = "[data-weft-disclosure]";

export default function start(client: Client): void {
  const guess = guesses(client, ({ element }) => element.matches(BUTTON));
  addEventListener("click", (event) => {
    const button = around(event, BUTTON);
    const content = button && controlledBy(button);
    if (!content) return;
    const wasOpen = button.ariaExpanded === "true";
    guess(button, "aria-expanded", `${!wasOpen}`);
    guess(content, "hidden", wasOpen ? "" : null);
  });
}
