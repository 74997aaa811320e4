// A message for the visitor. It is in the top layer, and lives outside the body, which belongs to the
// server, unless a modal dialog is open.

import { topModal } from "./modal";

const STYLE = `position:fixed;inset:auto 1rem 1.5rem;border:0;
margin:auto;padding:.75rem 1.25rem;border-radius:.75rem;background:#26262b;color:#fff;
font:.95rem/1.4 system-ui,sans-serif;box-shadow:0 4px 24px #0005;cursor:pointer`;

let notice: HTMLElement | undefined;

/** A `<meta name="weft-KIND">` in the head replaces the English text, or if empty hides it. */
export function showNotice(kind: string, text: string, stays = false): HTMLElement {
  notice?.remove();
  const element = document.createElement("div");
  notice = element;
  element.id = "weft-notice";
  element.setAttribute("role", "alert");
  element.popover = "manual";
  element.style.cssText = STYLE;
  element.textContent =
    document.querySelector<HTMLMetaElement>(`meta[name=weft-${kind}]`)?.content ?? text;
  element.onclick = () => element.remove();
  if (element.textContent) put(element);
  if (!stays) setTimeout(() => element.remove(), 8000);
  return element;
}

function put(element: HTMLElement): void {
  const modal = topModal();
  if (modal) modal.append(element);
  else document.documentElement.append(element);
  element.showPopover();
}

/** Moves the notice to where it can be used, after a dialog may have opened or closed. */
export function placeNotice(): void {
  if (!notice?.parentNode) return;
  if (!notice.isConnected || (notice.closest("dialog") ?? undefined) !== topModal()) put(notice);
}

for (const type of ["focusin", "close"]) addEventListener(type, placeNotice, true);

export function isNoticeShown(): boolean | undefined {
  return notice?.isConnected;
}
