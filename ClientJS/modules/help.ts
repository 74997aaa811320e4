// Shows the tooltip of the view that the pointer or the keyboard's focus is on.

import type { Client } from "../extensions";
import { around } from "./shared/elements";
import { onLayout, place } from "./shared/place";

const OWNER = "[data-weft-help]";
const DELAY = 400;

export default function start(client: Client): void {
  // It lives outside the body, which belongs to the server.
  const tip = document.createElement("div");
  tip.className = "weft-tooltip";
  tip.setAttribute("role", "tooltip");
  tip.popover = "manual";
  let owner: HTMLElement | null = null;
  let timer = 0;

  function show(next: HTMLElement | null, delay = 0): void {
    clearTimeout(timer);
    timer = setTimeout(() => {
      owner = next;
      tip.remove();
      update();
    }, delay);
  }

  function update(): void {
    if (!owner?.isConnected) {
      tip.remove();
      return;
    }
    tip.textContent = owner.dataset.weftHelp ?? "";
    if (!tip.isConnected) document.documentElement.append(tip);
    tip.togglePopover(true);
    place(tip, owner.getBoundingClientRect(), "top", 6, true);
  }

  addEventListener("pointerover", (event) => {
    // The pointer may move on to the tooltip, to read it.
    const next = event.target === tip ? owner : around(event, OWNER);
    if (event.pointerType !== "touch") show(next, next && !owner ? DELAY : 100);
  });
  addEventListener("focusin", (event) =>
    show((event.target as Element).matches(":focus-visible") ? around(event, OWNER) : null),
  );
  for (const type of ["focusout", "pointerdown"]) addEventListener(type, () => show(null));
  addEventListener("keydown", ({ key }) => key === "Escape" && show(null), true);
  onLayout(client, update);
}
