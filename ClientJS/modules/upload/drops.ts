// Makes drop zones take files, and marks the one that files are held over.

const DRAGGING = "data-weft-dragging";

/** Calls `dropped` with everything that lands on a zone, and with those of it that are folders. */
export function watchDrops(dropped: (zone: Element, files: File[], folders: File[]) => void): void {
  let marked: Element | null = null;

  function mark(zone: Element | null): void {
    if (zone === marked) return;
    marked?.removeAttribute(DRAGGING);
    zone?.setAttribute(DRAGGING, "");
    marked = zone;
  }

  function zoneAt(target: EventTarget | null, event: DragEvent): Element | null {
    const hasFiles = event.dataTransfer?.types.includes("Files");
    return hasFiles && target instanceof Element ? target.closest("[data-weft-upload=drop]") : null;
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
    const files: File[] = [];
    const folders: File[] = [];
    for (const item of event.dataTransfer?.items ?? []) {
      const file = item.getAsFile();
      if (file) files.push(file);
      if (file && item.webkitGetAsEntry()?.isDirectory) folders.push(file);
    }
    dropped(zone, files, folders);
  });
}
