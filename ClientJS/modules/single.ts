// Drops the second click of a double click on a row's delete button, which would hit the next row.

import { around } from "./shared/elements";

export default function start(): void {
  addEventListener(
    "click",
    (event) => {
      if (event.detail > 1 && around(event, "[data-weft-single]")) event.stopImmediatePropagation();
    },
    true,
  );
}
