// Tells the server which of the views with a `focused` have the focus, and moves it when told.

import type { Client } from "../extensions";
import { FOCUSABLE } from "./shared/elements";

const MARKED = "[data-weft-focus]";

export default function start(client: Client): void {
  /** The elements that the server knows to have the focus in them. */
  let known: Element[] = [];

  function report(): void {
    const now: Element[] = [];
    for (
      let own = document.activeElement?.closest(MARKED);
      own;
      own = own.parentElement?.closest(MARKED)
    )
      now.push(own);
    // The gain comes first, so that a state that moves on is never nil in between.
    const changes = [
      ...now.filter((each) => !known.includes(each)),
      ...known.filter((each) => !now.includes(each)),
    ];
    known = now;
    for (const element of changes.filter((each) => client.entryOf(each))) {
      // Like an edit, a report is sent again in the next epoch, so losing one needs no notice.
      client.post({
        element,
        name: "weft-focus",
        values: [`${now.includes(element)}`],
        field: document.body,
      });
    }
  }

  // A patch may move the focus, and nothing can be sent in the middle of one.
  addEventListener("focusin", () => queueMicrotask(report));
  addEventListener("focusout", ({ relatedTarget }) => relatedTarget || setTimeout(report));
  client.afterFrame.push(() => queueMicrotask(report));

  client.commands.takeFocus = (element) => {
    if (!element.contains(document.activeElement))
      (element.matches(FOCUSABLE)
        ? element
        : element.querySelector<HTMLElement>(FOCUSABLE)
      )?.focus();
    // The server takes it to have worked, and has to hear if it has not.
    if (!known.includes(element)) known.push(element);
  };
  client.commands.dropFocus = (element) => {
    known = known.filter((each) => each !== element);
    if (element.contains(document.activeElement)) (document.activeElement as HTMLElement).blur();
  };
}
