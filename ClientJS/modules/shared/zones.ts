// Lets elements take drops, and marks the one that something is held over.

const DRAGGING = "data-weft-dragging";

/** `find` gives the zone around an element that takes the drag's data, if there is one. */
export function watchZones(
  find: (target: Element, data: DataTransfer) => Element | null,
  dropped: (zone: Element, data: DataTransfer) => void,
): void {
  let marked: Element | null = null;

  function mark(zone: Element | null): void {
    if (zone === marked) return;
    marked?.removeAttribute(DRAGGING);
    zone?.setAttribute(DRAGGING, "");
    marked = zone;
  }

  function zoneAt(target: EventTarget | null, { dataTransfer }: DragEvent): Element | null {
    return dataTransfer && target instanceof Element ? find(target, dataTransfer) : null;
  }

  for (const type of ["dragenter", "dragover"] as const) {
    document.addEventListener(type, (event) => {
      mark(zoneAt(event.target, event));
      if (marked) event.preventDefault();
    });
  }
  document.addEventListener("dragleave", (event) => mark(zoneAt(event.relatedTarget, event)));
  document.addEventListener("drop", (event) => {
    const zone = zoneAt(event.target, event);
    mark(null);
    if (!zone) return;
    event.preventDefault();
    dropped(zone, event.dataTransfer as DataTransfer);
  });
}
