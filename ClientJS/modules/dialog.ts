// Keeps a modal dialog in step with its binding.

import type { Client } from "../extensions";
import { attach } from "./shared/behavior";

export default function start(client: Client): void {
  const acknowledgers = new WeakMap<Element, () => void>();
  client.commands.dismissed = (element) => acknowledgers.get(element)?.();

  attach(client, "dialog", (element) => {
    const dialog = element as HTMLDialogElement;
    let opener: HTMLElement | null = null;
    let isShown = false;
    /** Until the server has seen a dismissal, its "open" is out of date. */
    let isDismissalUnseen = false;

    function update(): void {
      // This runs at every frame too, since one can come between Escape and the `close` event.
      // A browser closes a dialog at the second try, whatever the page says.
      if (isShown && !dialog.open && stays(dialog)) dialog.showModal();
      if (isShown && !dialog.open) {
        isShown = false;
        isDismissalUnseen = true;
        client.post({ element, name: "weft-dismiss", values: [] });
      }
      const isWanted = dialog.dataset.weftDialog === "open";
      if (isDismissalUnseen || isWanted === isShown) return;
      isShown = isWanted;
      dialog.close();
      if (!isWanted) return;
      opener = document.activeElement as HTMLElement | null;
      dialog.showModal();
    }

    acknowledgers.set(dialog, () => {
      isDismissalUnseen = false;
      update();
    });
    dialog.addEventListener("close", update);
    dialog.addEventListener("cancel", (event) => stays(dialog) && event.preventDefault());
    if (!("closedBy" in HTMLDialogElement.prototype)) closeOnOutsideClick(dialog);
    update();
    return {
      update,
      teardown() {
        dialog.removeEventListener("close", update);
        // A browser gives the focus back when a dialog closes, but not when it is removed.
        if (isShown && document.activeElement?.localName === "body") opener?.focus();
      },
    };
  });
}

/** Returns whether only the dialog's own buttons may close it. */
function stays(dialog: HTMLDialogElement): boolean {
  return dialog.isConnected && !!dialog.querySelector("[data-stays]");
}

/** Does what `closedby="any"` does, in a browser that lacks it. */
function closeOnOutsideClick(dialog: HTMLDialogElement): void {
  // A click on the backdrop has the dialog as its target.
  function isOutside({ target, clientX, clientY }: MouseEvent): boolean {
    const { left, right, top, bottom } = dialog.getBoundingClientRect();
    return (
      target === dialog && (clientX < left || clientX > right || clientY < top || clientY > bottom)
    );
  }
  let beganOutside = false;
  dialog.addEventListener("pointerdown", (event) => {
    beganOutside = isOutside(event);
  });
  dialog.addEventListener("click", (event) => {
    if (!beganOutside || !isOutside(event) || !dialog.matches("[closedby=any]")) return;
    if (dialog.dispatchEvent(new Event("cancel", { cancelable: true }))) dialog.close();
  });
}
