// The commands of element references.

import type { Client } from "../extensions";
import { copy } from "./shared/clipboard";

export default function start(client: Client): void {
  const { commands } = client;
  // biome-ignore lint/complexity/useLiteralKeys: only a quoted name is safe from its alias in names.ts
  commands["focus"] = (element) => element.focus();
  commands.scrollIntoView = (element, block) =>
    element.scrollIntoView({ block: block as ScrollLogicalPosition });
  commands.showModal = (element) => {
    if (!element.hasAttribute("open")) (element as HTMLDialogElement).showModal();
  };
  commands.close = (element) => (element as HTMLDialogElement).close();
  commands.copy = (element, text) => copy(client, element, text);
}
