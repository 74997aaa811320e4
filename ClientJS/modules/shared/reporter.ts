// Paces the reporting of something that can change many times a second.

import type { Client } from "../../extensions";

const INTERVAL = 100;

export type Report = [element: Element, values: string[]];

/**
 * Returns a function to call when there may be news. What `collect` gives is then sent as events
 * called `name`: soon, at most once in an interval, and not before the page is first live. It is also asked as an
 * epoch starts, so no last value is lost.
 */
export function reporter(client: Client, name: string, collect: () => Report[]): () => void {
  let isResting = false;

  function run(): void {
    if (isResting || document.documentElement.dataset.weft === "connecting") return;
    const reports = collect();
    if (reports.length === 0) return;
    // Like an edit, a report is sent again in the next epoch, so losing one needs no notice.
    for (const [element, values] of reports) {
      client.post({ element, name, values, field: document.body });
    }
    isResting = true;
    setTimeout(() => {
      isResting = false;
      run();
    }, INTERVAL);
  }

  // Sending waits a moment, so that all that one frame asks for goes out together.
  const schedule = (): void => queueMicrotask(run);
  client.afterFrame.push((isNewEpoch) => isNewEpoch && schedule());
  return schedule;
}
