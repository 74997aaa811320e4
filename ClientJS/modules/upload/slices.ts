// Sends one file as a run of requests, each sized to take about a second.

import { request } from "../shared/request";
import { anySignal } from "../shared/signals";

const SMALLEST_SLICE = 16 << 10;
const FIRST_SLICE = 64 << 10;
const LARGEST_SLICE = 1 << 20;
const MILLISECONDS_TO_GIVE_UP_ON_SLICE = 60_000;
const RETRIES = 5;

/** Returns the file's size once all of it is sent, or else the reason for giving up. */
export async function sendFile(
  file: File,
  address: string,
  signal: AbortSignal,
  progressed: (sent: number) => void,
): Promise<number | string> {
  let sent = 0;
  let size = FIRST_SLICE;
  let failures = 0;

  while (!signal.aborted) {
    const slice = file.slice(sent, sent + size);
    const startedAt = performance.now();
    const status = await put(`${address}?offset=${sent}`, slice, signal);
    const elapsed = performance.now() - startedAt;
    if (status === 204) {
      sent += slice.size;
      if (sent >= file.size) return sent;
      progressed(sent);
      failures = 0;
      if (elapsed < 700) size = Math.min(size * 2, LARGEST_SLICE);
      if (elapsed > 2000) size = Math.max(size / 2, SMALLEST_SLICE);
    } else if (status === 500) {
      return "notStored";
    } else if (status !== 404 && document.documentElement.dataset.weft === "disconnected") {
      // However long the page is offline, that is no failure of the upload's.
      while (document.documentElement.dataset.weft === "disconnected" && !signal.aborted)
        await pause(250);
    } else if (status === 404 || signal.aborted || failures === RETRIES) {
      break;
    } else if (!(await slice.arrayBuffer().catch(() => null))) {
      return "unreadable";
    } else {
      // This also gets under a proxy's limit on bodies.
      size = Math.max(size / 4, SMALLEST_SLICE);
      await pause(250 << failures++);
    }
  }
  return "interrupted";
}

/** Returns whether the server knows nothing of an upload, as after a restart. */
export async function isUnknown(address: string, signal: AbortSignal): Promise<boolean> {
  return (await put(`${address}?offset=0`, new Blob(), signal)) === 404;
}

function pause(milliseconds: number): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}

/** Returns the response's status, or 0 if none came. */
async function put(url: string, body: Blob, cancel: AbortSignal): Promise<number> {
  const signal = anySignal([cancel, AbortSignal.timeout(MILLISECONDS_TO_GIVE_UP_ON_SLICE)]);
  return request("PUT", url, body, signal).then(
    (response) => response.status,
    () => 0,
  );
}
