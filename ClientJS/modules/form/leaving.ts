// Asks before a form's unsaved changes are lost: to another page, or to the closing of its dialog.

import { COMMAND, IS_PENDING } from "../../protocol";
import { fieldsOf } from "../../values";
import type { NavigatingClient } from "../arrival/answers";

/** On a form, this attribute holds the question. */
export const MARK = "data-weft-form";
const CHANGED = "[data-weft-changed]";

export function warnOfLeaving(client: NavigatingClient): void {
  // An island has no trail.
  const trail = client.trail as NavigatingClient["trail"] | undefined;
  /** Whether the visitor has agreed to lose the changes that there are. */
  let mayLeave = false;
  /** The history entry of the page on screen, while another is awaited. */
  let shown: { entry: number; url: URL } | undefined;
  /** The last navigation that the visitor has called off, and whether its page came all the same. */
  let stay: { ticket: number; isLate: boolean } | undefined;

  /** Returns whether a bound field shows an edit that has not come back from the server yet. */
  function isAheadOfServer(field: Element): boolean {
    if (!field.closest("[data-weft-on*=input]")) return false;
    const isSecret = field.matches("input:not([value],[type=checkbox],[type=radio])");
    return isSecret ? client.hasUnseenEdit(field) : client.isChanged(field);
  }

  function warningIn(root: Element): string | null | undefined {
    // A form that is being submitted may well be the cause of the leaving.
    const exempt = `[${MARK}=""],[${IS_PENDING}],dialog:not([open]) *`;
    const changed = [...root.querySelectorAll(`form[${MARK}]:not(${exempt})`)].find(
      (form) =>
        form.matches(`${CHANGED},:has(${CHANGED})`) ||
        fieldsOf(form).some((field) => field.matches(CHANGED) || isAheadOfServer(field)),
    );
    return changed?.getAttribute(MARK);
  }

  /** Returns false if there is something to lose, and the visitor wants to keep it. */
  function ask(): boolean {
    const warning = warningIn(document.body);
    mayLeave = !!warning && confirm(warning);
    return !warning || mayLeave;
  }

  const listen = (type: string, listener: (event: Event) => void): void =>
    addEventListener(type, listener, true);

  // A link that turns out to need a page load must not ask a second time.
  listen(
    "beforeunload",
    (event) => !mayLeave && warningIn(document.body) && event.preventDefault(),
  );
  listen("weft:leave", (event) => {
    if (trail && !trail.awaited) shown = { entry: trail.entry, url: trail.current };
    if (!stay && !ask()) event.preventDefault();
  });

  listen("input", () => {
    if (!trail?.awaited) {
      mayLeave = false;
      shown = undefined;
    }
    if (!trail || !shown || mayLeave || stay || ask()) return;
    stay = { ticket: trail.ticket, isLate: false };
    if (trail.isBehind) history.go(shown.entry - trail.entry);
    else trail.request(shown.url, "replace");
  });

  // If the other page is on its way already, the server makes this one anew. The client then skips
  // both, and the rebuild that follows keeps what was typed.
  client.hooks.skipsFrame = (changes) => {
    for (const [code, , name, , , ticket] of changes) {
      if (!stay || code !== COMMAND || (name !== "navigated" && name !== "leave")) continue;
      if (Number(ticket) <= stay.ticket) {
        stay.isLate = true;
      } else {
        if (stay.isLate) trail?.setAwaited();
        stay = undefined;
      }
    }
    return !!stay?.isLate;
  };

  listen("cancel", (event) => {
    const dialog = event.target;
    const warning = dialog instanceof HTMLDialogElement && warningIn(dialog);
    if (!warning || confirm(warning)) return;
    event.preventDefault();
    if (event.cancelable) return;
    // A browser does not let a page refuse a second Escape in a row.
    const reopen = (closing: Event): void => {
      closing.stopImmediatePropagation();
      dialog.showModal();
    };
    addEventListener("close", reopen, { capture: true, once: true });
  });
}
