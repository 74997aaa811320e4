// Shows the suggestions of a combo box, and lets the keys or the pointer choose one.

import type { Client } from "../extensions";
import { announce } from "../values";
import { around, controlledBy, neighbour } from "./shared/elements";
import { onLayout, place } from "./shared/place";

const FIELD = "[data-weft-combo]";

export default function start(client: Client): void {
  /** The field whose suggestions are wanted, and its list. */
  let wanted: { field: HTMLInputElement; list: HTMLElement } | undefined;
  let active: HTMLElement | undefined;
  let lastID = 0;

  const options = (): HTMLElement[] => [
    ...(wanted?.list.querySelectorAll<HTMLElement>("[role=option]:not(:disabled)") ?? []),
  ];

  function want(field: HTMLElement | null): void {
    const list = field && controlledBy(field);
    if (field !== wanted?.field) show(false);
    wanted = list ? { field: field as HTMLInputElement, list } : undefined;
    update();
  }

  function update(): void {
    if (!wanted) return;
    const { field, list } = wanted;
    if (active && !list.contains(active)) activate();
    show(field === document.activeElement && list.isConnected && !!list.firstElementChild);
    if (field.ariaExpanded !== "true") return;
    const box = field.getBoundingClientRect();
    list.style.minWidth = `${box.width}px`;
    place(list, box, "bottom");
  }

  function show(isShown: boolean): void {
    if (!wanted) return;
    if (!isShown) activate();
    if (wanted.list.isConnected) wanted.list.togglePopover(isShown);
    wanted.field.ariaExpanded = `${isShown}`;
  }

  /** Marks the option that Enter takes. The focus stays in the field. */
  function activate(option?: HTMLElement): void {
    active?.removeAttribute("aria-selected");
    active = option;
    wanted?.field.removeAttribute("aria-activedescendant");
    if (!option) return;
    option.id ||= `${wanted?.list.id}-${++lastID}`;
    option.ariaSelected = "true";
    wanted?.field.setAttribute("aria-activedescendant", option.id);
    option.scrollIntoView({ block: "nearest" });
  }

  addEventListener("input", (event) => {
    activate();
    want(around(event, FIELD));
  });
  addEventListener("focusin", (event) => want(around(event, FIELD)));
  addEventListener("focusout", () => want(null));
  // The field keeps the focus while its list is pressed.
  addEventListener(
    "mousedown",
    (event) => wanted?.list.contains(event.target as Node) && event.preventDefault(),
  );
  addEventListener("click", (event) => {
    const option = around(event, "[role=option]");
    if (!wanted || !option || !wanted.list.contains(option)) return want(around(event, FIELD));
    const { completion } = option.dataset;
    if (completion !== undefined) {
      wanted.field.value = completion;
      announce(wanted.field);
    }
    want(null);
  });

  // It captures, so that a key that works the list submits no form and closes no dialog.
  addEventListener(
    "keydown",
    (event) => {
      const field = around(event, FIELD);
      const { key } = event;
      if (!field || event.isComposing || event.ctrlKey || event.metaKey) return;
      const isOpen = field.ariaExpanded === "true";
      if (key === "ArrowDown" || key === "ArrowUp") {
        want(field);
        if (!event.altKey) activate(neighbour(options(), active, key, ["ArrowUp", "ArrowDown"]));
      } else if (key === "Enter" && active) active.click();
      else if (key === "Escape" && isOpen) want(null);
      else return key === "Enter" ? want(null) : undefined;
      event.preventDefault();
      event.stopImmediatePropagation();
    },
    true,
  );

  onLayout(client, update);
  if (document.activeElement?.matches(FIELD)) want(document.activeElement as HTMLElement);
}
