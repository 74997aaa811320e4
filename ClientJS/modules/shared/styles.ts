// Waits for a stylesheet, so that content does not show without it.

/** The longest wait, in milliseconds. */
const PATIENCE = 3000;

export function loaded(link: HTMLElement): Promise<unknown> {
  return new Promise((resolve) => {
    link.onload = link.onerror = resolve;
    setTimeout(resolve, PATIENCE);
  });
}
