// Sets the head elements that views contribute.

import type { Client } from "../extensions";
import { HEAD } from "../protocol";
import { detach } from "../tree";

export default function start(client: Client): void {
  client.operations[HEAD] ??= setHead;
}

// Elements that stay are not touched, so a stylesheet does not load twice.
function setHead([markup]: [string]): void {
  const old = [...document.head.querySelectorAll(":scope>[data-weft-head]")];
  // Unlike those from innerHTML, the scripts in this fragment run.
  for (const element of [...new Range().createContextualFragment(markup).children]) {
    const index = old.findIndex((other) => other.isEqualNode(element));
    if (index < 0) document.head.insertBefore(element, old[0] ?? null);
    for (const passed of old.splice(0, index + 1).slice(0, -1)) detach(passed);
  }
  for (const element of old) detach(element);
}
