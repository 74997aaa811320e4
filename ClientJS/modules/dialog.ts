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
