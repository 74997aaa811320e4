// Shares a browser's six connections to a server among the tabs that poll it.
//
// Only the three tabs that were used last keep a poll waiting. The others ask once a second.

import { randomID } from "../../tab";

const WAITING_POLLS = 3;
const PAUSE = 1000;

export class Turn {
  readonly #id = randomID();
  readonly #channel: BroadcastChannel;
  readonly #left = new AbortController();
  /** The tabs that have been used since this one was, once it has been. */
  #later?: Set<string>;
  #endPause?: () => void;

  /** `onLoss` is called when the turn has gone to other tabs. */
  constructor(server: string, onLoss: () => void) {
    this.#channel = new BroadcastChannel(`weft ${server}`);
    this.#channel.onmessage = ({ data: [id, isThere] }) => {
      if (isThere) this.#later?.add(id);
      else this.#later?.delete(id);
      if (!this.isOurs) onLoss();
    };
    const { signal } = this.#left;
    addEventListener("visibilitychange", () => document.hidden || this.take(), { signal });
  }

  get isOurs(): boolean {
    return (this.#later?.size ?? 0) < WAITING_POLLS;
  }

  take(): void {
    if (this.#later?.size !== 0) this.#channel.postMessage([this.#id, true]);
    this.#later = new Set();
    this.#endPause?.();
  }

  /** Waits until the next poll of a tab whose turn it is not. */
  pause(): Promise<void> {
    return new Promise((resolve) => {
      this.#endPause = resolve;
      setTimeout(resolve, PAUSE);
    });
  }

  leave(): void {
    this.#left.abort();
    this.#channel.postMessage([this.#id, false]);
    this.#channel.close();
  }
}
