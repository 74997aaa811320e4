// Announces the files that are picked or dropped, and sends those that the server accepts.

import type { Client } from "../extensions";
import { watchDrops } from "./upload/drops";
import { isUnknown, sendFile } from "./upload/slices";

interface Upload {
  file: File;
  abort: AbortController;
  /** Where to send it, once the server has accepted it. */
  address?: string;
  isStarted?: boolean;
  /** The bytes that the server has taken, or the reason for giving up. */
  status: number | string;
}

const INPUT = "input[data-weft-upload=pick]";
/** This limit leaves some of a browser's six connections to the rest of the page. */
const FILES_AT_ONCE = 3;
const MILLISECONDS_BETWEEN_REPORTS = 100;

export default function start(client: Client): void {
  const uploads = new Map<string, Upload>();
  let lastKey = 0;
  let running = 0;

  function announce(element: Element, files: File[], folders: File[] = []): void {
    const keys: string[] = [];
    const values = files.flatMap((file) => {
      const key = String(++lastKey);
      keys.push(key);
      uploads.set(key, { file, abort: new AbortController(), status: 0 });
      return [key, file.name, file.type, folders.includes(file) ? "folder" : String(file.size)];
    });
    if (files.length && client.post({ element, name: "weft-files", values })) return;
    for (const key of keys) uploads.delete(key);
  }

  function takeFiles(input: HTMLInputElement): void {
    announce(input, [...(input.files ?? [])]);
    // Otherwise choosing the same file again would be no change.
    input.value = "";
  }

  function report(key: string, { status, abort }: Upload): void {
    if (abort.signal.aborted) return;
    client.post({ element: document.body, name: "uploaded", values: [key, String(status)] });
  }

  async function run(key: string, upload: Upload, address: string): Promise<void> {
    let reportedAt = -Infinity;
    upload.isStarted = true;
    running++;
    upload.status = await sendFile(upload.file, address, upload.abort.signal, (sent) => {
      if (performance.now() - reportedAt < MILLISECONDS_BETWEEN_REPORTS) return;
      reportedAt = performance.now();
      upload.status = sent;
      report(key, upload);
    });
    report(key, upload);
    running--;
    startWaiting();
  }

  function startWaiting(): void {
    for (const [key, upload] of uploads) {
      if (running === FILES_AT_ONCE) return;
      if (upload.address && !upload.isStarted) run(key, upload, upload.address);
    }
  }

  client.commands.upload = (_, key, address) => {
    const upload = uploads.get(key);
    if (upload) upload.address = new URL(address, document.baseURI).href;
    startWaiting();
  };

  client.commands.endUpload = (_, key) => {
    uploads.get(key)?.abort.abort();
    uploads.delete(key);
  };

  // A rebuild can lose a report, or the frame that had an address.
  client.afterFrame.push((isNewEpoch) => {
    if (isNewEpoch) for (const [key, upload] of uploads) recover(key, upload);
  });

  async function recover(key: string, upload: Upload): Promise<void> {
    const { address, abort, file } = upload;
    if (!address) return report(key, upload);
    if (!(await isUnknown(address, abort.signal))) return report(key, upload);
    abort.abort();
    uploads.delete(key);
    client.showNotice("upload-lost", `The upload of ${file.name} was lost. Choose it again.`, true);
  }

  watchDrops(announce);
  document.addEventListener(
    "change",
    ({ target }) => {
      if (target instanceof HTMLInputElement && target.matches(INPUT)) takeFiles(target);
    },
    true,
  );
  // Files may have been chosen while this module was loading.
  document.querySelectorAll<HTMLInputElement>(INPUT).forEach(takeFiles);
}
