// Loads the page's stylesheets again.

/** The client takes links that differ only in this for versions of one file. */
const VERSION = /[?&]v=\w+$/;

export function reloadStylesheets(): void {
  // A file has several links while its last version is still loading.
  const files = new Map<string, HTMLLinkElement[]>();
  for (const link of document.head.querySelectorAll<HTMLLinkElement>("link[rel=stylesheet]")) {
    const url = link.getAttribute("href")?.replace(VERSION, "") ?? "";
    if (link.href.startsWith(`${location.origin}/`) && !url.includes("/_weft/")) {
      files.set(url, [...(files.get(url) ?? []), link]);
    }
  }
  for (const [url, links] of files) replace(links, url);
}

/** The old links stay until the new one has loaded, or the page would lose its layout. */
function replace(links: HTMLLinkElement[], url: string): void {
  const last = links.at(-1) as HTMLLinkElement;
  const successor = last.cloneNode() as HTMLLinkElement;
  successor.href = `${url}${url.includes("?") ? "&" : "?"}v=dev${Date.now()}`;
  const removeOld = (): void => {
    for (const link of links) link.remove();
  };
  successor.onload = removeOld;
  successor.onerror = removeOld;
  last.after(successor);
}
