// Waits for a stylesheet, so that content does not show without it.

/** Content waits for at most this many milliseconds. */
const PATIENCE = 3000;

export function loaded(link: HTMLElement): Promise<unknown> {
  return new Promise((resolve) => {
    link.onload = resolve;
    link.onerror = resolve;
    setTimeout(resolve, PATIENCE);
  });
}
