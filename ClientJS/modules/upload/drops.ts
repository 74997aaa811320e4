// Makes drop zones take files.

import { watchZones } from "../shared/zones";

/** Calls `dropped` with everything that lands on a zone, and with those of it that are folders. */
export function watchDrops(dropped: (zone: Element, files: File[], folders: File[]) => void): void {
  watchZones(
    (target, data) =>
      data.types.includes("Files") ? target.closest("[data-weft-upload=drop]") : null,
    (zone, data) => {
      const files: File[] = [];
      const folders: File[] = [];
      for (const item of data.items) {
        const file = item.getAsFile();
        if (file) files.push(file);
        if (file && item.webkitGetAsEntry()?.isDirectory) folders.push(file);
      }
      dropped(zone, files, folders);
    },
  );
}
