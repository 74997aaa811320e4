/** Does what `AbortSignal.any` does, which Safari 17.0 and Chrome 114 lack. */
export function anySignal(signals: AbortSignal[]): AbortSignal {
  const controller = new AbortController();
  for (const signal of signals) {
    if (signal.aborted) controller.abort();
    signal.addEventListener("abort", () => controller.abort(), { signal: controller.signal });
  }
  return controller.signal;
}
