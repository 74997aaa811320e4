// What a page load would have done by itself: styles first, scroll, focus, and the title read out.

/** The longest that a page waits for a stylesheet, in milliseconds. */
const STYLE_PATIENCE = 3000;

const announcer = document.createElement("div");

/** A live region has to be there before its text changes. The body belongs to the server. */
export function addAnnouncer(): void {
  announcer.ariaLive = "assertive";
  announcer.style.cssText = "position:fixed;top:0;clip-path:inset(50%)";
  document.documentElement.append(announcer);
}

/** Adds the stylesheets in a head's markup that the page lacks, and waits for them. */
export async function loadStyles(markup: string): Promise<void> {
  const links = new Range().createContextualFragment(markup).querySelectorAll("[rel=stylesheet]");
  await Promise.all(
    [...(links as NodeListOf<HTMLElement>)].map(
      (link) =>
        [...document.head.children].some((other) => other.isEqualNode(link)) ||
        new Promise((resolve) => {
          link.onload = link.onerror = resolve;
          setTimeout(resolve, STYLE_PATIENCE);
          document.head.append(link);
        }),
    ),
  );
}

export function arrive(): void {
  const find = (selector: string) => document.querySelector<HTMLElement>(selector);
  const start = find("[autofocus]") ?? find("main h1") ?? find("h1") ?? document.body;
  if (start.tabIndex < 0) {
    start.tabIndex = -1;
    start.addEventListener("blur", () => start.removeAttribute("tabindex"), { once: true });
  }
  start.focus();
  scrollTo({ left: 0, top: 0, behavior: "instant" });
  announcer.textContent = document.title;
}

// Storage outlasts a reload. Where it is blocked, pages start at the top.
export function saveScroll(entry: number): void {
  try {
    sessionStorage[`weft${entry}`] = [scrollX, scrollY];
  } catch {}
}

export function restoreScroll(entry: number): void {
  try {
    const [left, top] = sessionStorage[`weft${entry}`].split(",");
    scrollTo({ left, top, behavior: "instant" });
  } catch {}
}
