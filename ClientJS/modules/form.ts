// Bound fields and forms: focus on the first error, unreadable dates and numbers, and fields that
// come to edit something else.

import { fieldsOf, writeField } from "../values";
import type { NavigatingClient } from "./arrival/answers";
import { MARK, warnOfLeaving } from "./form/leaving";

export default function start(client: NavigatingClient): void {
  const { commands } = client;
  const reported = new WeakSet<Element>();
  let hasTypedSinceAction = false;

  /** A half-typed date has no value and fires no event, so it looks just like an empty field. */
  function reportBadInput(): void {
    for (const field of document.querySelectorAll<HTMLInputElement>(`input[${MARK}]`)) {
      const { badInput } = field.validity;
      if (badInput === reported.has(field)) continue;
      if (badInput) reported.add(field);
      else reported.delete(field);
      client.post({ element: field, name: "badinput", values: [`${badInput}`] });
    }
  }

  /** Makes a field show the server's value at once. Returns whether an edit of it was held back. */
  function revert(field: HTMLInputElement): boolean {
    client.oversized.delete(field);
    writeField(field, client.readDefault(field));
    return client.cancel((event) => event.field === field) > 0;
  }

  function beforeAction(): void {
    hasTypedSinceAction = false;
    reportBadInput();
  }

  // Capturing on the window comes before the events that the client sends.
  const listen = (type: string, listener: (event: Event) => void): void =>
    addEventListener(type, listener, true);

  listen("blur", reportBadInput);
  listen("input", () => {
    hasTypedSinceAction = true;
  });
  listen("submit", beforeAction);
  listen("click", beforeAction);
  listen("keydown", (event) => (event as KeyboardEvent).key === "Enter" && beforeAction());
  // The server resets the rest, but cannot clear what it has never seen.
  listen("reset", ({ target }) => {
    for (const field of fieldsOf(target as Element)) {
      if (field.validity.badInput || client.oversized.has(field)) revert(field);
    }
    reportBadInput();
  });

  commands.focusInvalid = (root, message) => {
    // On a slow link the visitor may be at work already, and would lose the rest of the word.
    if (hasTypedSinceAction) return;
    const field = fieldsOf(root).find((field) => field.matches("[aria-invalid=true]"));
    const first = field ?? root.querySelector<HTMLElement>("[aria-invalid=true],.weft-message");
    for (let box = first?.closest("details"); box; box = box.parentElement?.closest("details")) {
      box.open = true;
    }
    const HIDDEN = "[role=tabpanel][hidden]";
    for (let panel = first?.closest(HIDDEN); panel; panel = panel.parentElement?.closest(HIDDEN)) {
      document.getElementById(panel.getAttribute("aria-labelledby") ?? "")?.click();
    }
    first?.focus();
    if (first !== document.activeElement) first?.scrollIntoView({ block: "nearest" });
    if (message && !first?.getClientRects().length) client.showNotice("invalid", message);
  };

  commands.rebind = (root, notice = "") => {
    // The fields of a form each get a command of their own.
    if (root instanceof HTMLFormElement) return;
    if (fieldsOf(root).filter(revert).length) client.showNotice("changed", notice);
  };

  commands.refill = (field, id = "") => writeField(field, client.secrets.get(+id) ?? []);
  commands.correct = (field, text = "") => client.hasUnseenEdit(field) || writeField(field, [text]);

  warnOfLeaving(client);
}
