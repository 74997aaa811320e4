// Gives toolbars their arrow keys, and closes a sidebar's drawer once something in it is chosen.

import type { Client } from "../extensions";
import { attach } from "./shared/behavior";
import { around, FOCUSABLE, logicalKey, neighbour } from "./shared/elements";

const TOOL = "button:enabled,a[href]";

export default function start(client: Client): void {
  const toolsOf = (bar: Element): HTMLElement[] => [...bar.querySelectorAll<HTMLElement>(TOOL)];

  attach(client, "shell", (bar) => {
    const column = bar.closest<HTMLElement>(".weft-column") as HTMLElement;
    const content = column.querySelector<HTMLElement>(":scope>.weft-column-body") as HTMLElement;
    let stop: HTMLElement | undefined;

    /** Makes the toolbar one stop of the Tab key. */
    function update(): void {
      const tools = toolsOf(bar);
      stop =
        ([document.activeElement, stop].find((each) =>
          tools.includes(each as HTMLElement),
        ) as HTMLElement) ?? tools[0];
      for (const tool of tools) tool.tabIndex = tool === stop ? 0 : -1;
      // Content with no control in it could not be scrolled by keyboard otherwise.
      if (content.querySelector(FOCUSABLE)) content.removeAttribute("tabindex");
      else content.tabIndex = 0;
    }

    if (column.matches(".weft-detail") && !document.querySelector("main,[role=main]"))
      column.parentElement?.setAttribute("role", "main");
    bar.addEventListener("focusin", update);
    bar.addEventListener("keydown", (event) => {
      const tool = around(event, TOOL);
      const next =
        tool &&
        !event.altKey &&
        !event.metaKey &&
        neighbour(toolsOf(bar), tool, logicalKey(event), ["Back", "Forward"]);
      if (!next) return;
      event.preventDefault();
      next.focus();
    });
    update();
    return { update };
  });

  const closeDrawer = (drawer: Element | null | undefined): unknown =>
    (drawer as HTMLElement | null)?.togglePopover(false);
  addEventListener("click", (event) => {
    const chosen = around(event, "a[href],.weft-item[aria-selected]");
    if (!around(event, ".weft-twisty,.weft-check")) closeDrawer(chosen?.closest(".weft-sidebar"));
  });
  addEventListener(
    "keydown",
    (event) =>
      event.key === "Enter" &&
      closeDrawer(around(event, ".weft-item[aria-selected]")?.closest(".weft-sidebar")),
  );
  // A window that has grown has room for the sidebar again.
  let width = innerWidth;
  addEventListener("resize", () => {
    if (innerWidth !== width) document.querySelectorAll(".weft-sidebar").forEach(closeDrawer);
    width = innerWidth;
  });
}
