// A message for the visitor. It lives outside the body, which belongs to the server.

const STYLE = `position:fixed;inset:auto 1rem 1.5rem;z-index:2147483647;width:fit-content;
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
  element.style.cssText = STYLE;
  element.textContent =
    document.querySelector<HTMLMetaElement>(`meta[name=weft-${kind}]`)?.content ?? text;
  element.onclick = () => element.remove();
  if (element.textContent) document.documentElement.append(element);
  if (!stays) setTimeout(() => element.remove(), 8000);
  return element;
}

export function isNoticeShown(): boolean | undefined {
  return notice?.isConnected;
}
