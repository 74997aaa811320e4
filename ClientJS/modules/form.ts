// Forms that are bound to a model: focus on the first error, and a warning of unsaved changes.

import type { Client } from "../extensions";
import { attach } from "./shared/behavior";

export default function start(client: Client): void {
  client.commands.focusInvalid = (form) => {
    const field = Element.prototype.querySelector.call(form, "[aria-invalid=true]");
    (field as HTMLElement | null)?.focus();
  };

  attach(client, "form", () => ({}));
}
