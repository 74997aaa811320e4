// Shows the portals of a modal dialog in the top layer, above that dialog.

import type { Client } from "../extensions";
import { attach } from "./shared/behavior";

/** A strip at the foot of the window, which stands for the end of the body. */
const STYLE = `inset:auto 0 0;width:auto;margin:0;padding:0;border:0;overflow:visible;
background:none;color:inherit`;

export default function start(client: Client): void {
  attach(client, "layer", (layer) => {
    // The dialog has to open first, and may do so later in this frame.
    const update = (): void =>
      queueMicrotask(() => {
        if (layer.isConnected) layer.togglePopover(!!layer.closest("dialog:modal"));
      });
    layer.style.cssText = STYLE;
    update();
    return { update };
  });
}
