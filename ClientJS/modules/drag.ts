// Carries the value of a draggable element to a destination that takes its type.

import type { Client } from "../extensions";
import { watchZones } from "./shared/zones";

/** This type tells our drags from those of text and files. */
const FORMAT = "application/x-weft-drag";

export default function start(client: Client): void {
  // The value is kept here and not in the drag's data, so no other page can supply one.
  let dragged: { type: string; value: string } | undefined;

  document.addEventListener("dragstart", (event) => {
    const { target, dataTransfer } = event;
    dragged = undefined;
    // A link or an image in the element drags all of it. Selected text does not.
    if (!(target instanceof HTMLElement && target.draggable && dataTransfer)) return;
    const source = target.closest<HTMLElement>("[data-weft-drag]");
    if (!source) return;
    dragged = { type: source.dataset.weftDrag ?? "", value: source.dataset.weftDragValue ?? "" };
    const { x, y } = source.getBoundingClientRect();
    dataTransfer.setDragImage(source, event.clientX - x, event.clientY - y);
    dataTransfer.setData(FORMAT, dragged.type);
    dataTransfer.effectAllowed = "move";
    // The listener is on the element itself, since a patch may take it off the page meanwhile.
    target.addEventListener("dragend", forget, { once: true });
  });

  function forget(): void {
    dragged = undefined;
  }

  watchZones(
    (target, data) =>
      dragged && data.types.includes(FORMAT)
        ? target.closest(`[data-weft-drop="${CSS.escape(dragged.type)}"]`)
        : null,
    (element) => {
      if (dragged) client.post({ element, name: "weft-drop", values: [dragged.value] });
      forget();
    },
  );
}
