// Copies to the clipboard, or says that it could not.

import type { Client } from "../../extensions";
import { NOTICE } from "../../protocol";

/** Copies `text`, or without it what the element shows. */
export async function copy(client: Client, element: Element, text?: string): Promise<void> {
  const shown = element.matches("input,textarea,select")
    ? (element as HTMLInputElement).value
    : element.textContent;
  try {
    // Outside a secure context there is no `clipboard` at all.
    await navigator.clipboard.writeText(text ?? shown ?? "");
  } catch {
    const notice = "The browser did not allow copying. Select the text and copy it by hand.";
    client.operations[NOTICE]?.([notice, "not-copied"] as never);
  }
}
