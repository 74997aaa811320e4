// Bound forms: focus on the first error, unreadable dates and numbers, and unsaved changes.

import type { Client } from "../extensions";
import { IS_PENDING } from "../protocol";

const MARK = "data-weft-form";
const CHANGED = "[data-weft-changed]";

// A form's own methods are hidden by any fields of the same names.
const { getAttribute, matches, querySelectorAll } = Element.prototype;

export default function start(client: Client): void {
  const reported = new WeakSet<Element>();
  let hasTypedSinceSubmit = false;
  let mayLeave = false;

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

  // Capturing on the window comes before the events that the client sends from the document.
  const listen = (type: string, listener: (event: Event) => void): void =>
    addEventListener(type, listener, true);

  listen("blur", reportBadInput);
  listen("input", () => {
    hasTypedSinceSubmit = true;
    mayLeave = false;
  });
  listen("submit", (event) => {
    hasTypedSinceSubmit = false;
    reportBadInput();
    // The model lacks a text that was too long to send, and must not be saved without it.
    const isComplete = fieldsOf(event.target as Element)
      .filter((field) => field.value.length > +client.limit / 8 && isAheadOfServer(field))
      .every((field) =>
        client.post({ element: field, field, name: "input", values: [field.value] }),
      );
    if (isComplete) return;
    event.preventDefault();
    event.stopPropagation();
  });
  // The server resets the rest, but cannot clear what it has never seen.
  listen("reset", ({ target }) => {
    for (const field of fieldsOf(target as Element, `input[${MARK}]`)) {
      if (field.validity.badInput) field.value = "";
    }
    reportBadInput();
  });

  client.commands.focusInvalid = (form) => {
    // On a slow link the visitor may be at work already, and would lose the rest of the word.
    if (!hasTypedSinceSubmit) fieldsOf(form, "[aria-invalid=true]")[0]?.focus();
  };

  // A link that turns out to need a page load must not ask a second time.
  listen("beforeunload", (event) => !mayLeave && leaveWarning() && event.preventDefault());
  listen("weft:leave", (event) => {
    const warning = leaveWarning();
    mayLeave = !!warning && confirm(warning);
    if (warning && !mayLeave) event.preventDefault();
  });
}

function fieldsOf(form: Element, selector = "input,textarea,option"): HTMLInputElement[] {
  return [...querySelectorAll.call(form, selector)] as HTMLInputElement[];
}

function leaveWarning(): string | null {
  // A form that is being submitted may well be the cause of the leaving.
  const exempt = `[${MARK}=""],[${IS_PENDING}],dialog:not([open]) *`;
  const forms = document.querySelectorAll(`form[${MARK}]:not(${exempt})`);
  const changed = [...forms].find(
    (form) =>
      matches.call(form, `${CHANGED},:has(${CHANGED})`) || fieldsOf(form).some(isAheadOfServer),
  );
  return changed ? getAttribute.call(changed, MARK) : null;
}

/** Returns whether a bound field shows an edit that has not come back from the server yet. */
function isAheadOfServer(field: HTMLInputElement | HTMLOptionElement): boolean {
  if (!field.closest("[data-weft-on*=input]")) return false;
  if (field instanceof HTMLOptionElement) return field.selected !== field.defaultSelected;
  if (/^(checkbox|radio)$/.test(field.type)) return field.checked !== field.defaultChecked;
  return field.matches("[value],textarea") && field.value !== field.defaultValue;
}
