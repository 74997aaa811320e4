// Has a vertical text field grow with its text, in a browser that cannot do that by CSS.

import type { Client } from "../extensions";
import { attach } from "./shared/behavior";

export default function start(client: Client): void {
  if (CSS.supports("field-sizing", "content")) return;
  attach(client, "grow", (field) => {
    function update(): void {
      field.style.height = "0";
      field.style.height = `${field.scrollHeight + field.offsetHeight - field.clientHeight}px`;
    }
    field.addEventListener("input", update);
    update();
    return { update };
  });
}
