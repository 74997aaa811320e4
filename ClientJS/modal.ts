/** Returns the modal dialog that is on top. Nothing outside it can be used. */
export function topModal(): Element | undefined {
  const modal = "dialog:modal";
  return document.activeElement?.closest(modal) ?? [...document.querySelectorAll(modal)].pop();
}
