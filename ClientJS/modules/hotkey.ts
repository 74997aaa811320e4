// Presses the control whose `keyboardShortcut` a key is.

import type { Client } from "../extensions";
import { isComposing, matches } from "../keys";
import { attach } from "./shared/behavior";
import { hearsOnWindow } from "./shared/shortcuts";

const CONTROL = "button,a[href],input";
const isApple = /Mac|iP(hone|ad)/.test(navigator.userAgent);

export default function start(client: Client): void {
  addEventListener("keydown", (event) => {
    const target = event.target as Element;
    const isOwnEnter =
      event.key === "Enter" &&
      !event.ctrlKey &&
      !event.metaKey &&
      target.matches("button,a,summary,select,[data-weft-tap]");
    if (event.defaultPrevented || event.repeat || isComposing(event) || isOwnEnter) return;
    for (const element of document.querySelectorAll<HTMLElement>("[data-weft-hotkey]")) {
      const chords = element.dataset.weftHotkey?.split(" ") ?? [];
      const control = element.matches(CONTROL)
        ? element
        : (element.querySelector<HTMLElement>(CONTROL) ?? element);
      if (
        !chords.some((chord) => matches(`keydown:${chord}`, event)) ||
        control.matches(":disabled")
      )
        continue;
      if (!hearsOnWindow(event, outermostOpener(control))) continue;
      event.preventDefault();
      return control.click();
    }
  });

  // A menu shows the keys as this keyboard has them.
  attach(client, "hotkey", (element) => {
    const spoken =
      element
        .getAttribute("aria-keyshortcuts")
        ?.split(" ")
        .at(isApple ? 0 : -1) ?? "";
    const signs: Record<string, string> = isApple
      ? { "Meta+": "⌘", "Alt+": "⌥", "Control+": "⌃", "Shift+": "⇧" }
      : { "Control+": "Ctrl+" };
    if (element.matches(".weft-menu-item"))
      element.dataset.keys = spoken.replace(/\w+\+/g, (name) => signs[name] ?? name);
    return {};
  });
}

/** An item of a closed menu can be used whenever that menu's button can. */
function outermostOpener(control: Element): Element {
  const menu = control.closest("[role=menu]");
  const opener = menu && document.getElementById(menu.getAttribute("aria-labelledby") ?? "");
  return opener ? outermostOpener(opener) : control;
}
