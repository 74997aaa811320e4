// Tells the visitor that their browser is too old for the page to be live. It uses nothing new.

const TEXT =
  "This browser is too old for this page to respond. It needs Safari 17, Chrome 114 or Firefox 128.";
const STYLE = `position:fixed;left:0;right:0;bottom:0;z-index:2147483647;padding:1rem;text-align:center;
background:#26262b;color:#fff;font:.95rem/1.4 system-ui,sans-serif`;

export default function start(): void {
  const notice = document.createElement("div");
  notice.id = "weft-notice";
  notice.setAttribute("role", "alert");
  notice.style.cssText = STYLE;
  notice.textContent =
    document.querySelector<HTMLMetaElement>("meta[name=weft-outdated]")?.content ?? TEXT;
  document.documentElement.dataset.weft = "disconnected";
  if (notice.textContent) document.documentElement.append(notice);
}
