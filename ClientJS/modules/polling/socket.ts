// A socket that is made of HTTP requests: one at a time sends messages, and another waits for some.

import type { Socket } from "../../connection";
import { request } from "../shared/request";
import { Turn } from "./turn";

const [OPEN, CLOSED] = [1, 3];
const ABNORMAL_CLOSURE = 1006;
/** The server answers a poll within 20 s. */
const POLL_TIME = 30_000;

export class PolledSocket implements Socket {
  declare onopen: Socket["onopen"];
  declare onmessage: Socket["onmessage"];
  declare onclose: Socket["onclose"];
  readyState: Socket["readyState"] = OPEN;

  readonly #url: URL;
  readonly #batchLength: number;
  readonly #turn: Turn;
  readonly #takeBack: (lastEvent: number) => void;
  readonly #sending = new AbortController();
  #polling?: AbortController;
  /** The address of the link, once the server has answered the first message. */
  #address?: string;
  /** The messages that the server is not known to have, and the number of the first. */
  readonly #unconfirmed: string[] = [];
  #firstNumber = 0;
  /** The number of the first message that has been in no request yet. */
  #firstUnposted = 0;
  #receivedCount = 0;
  #isSending = false;

  /**
   * `limit` is the size of the largest message that the server takes. When the link fails,
   * `takeBack` is told that the events after this one have never left the browser.
   */
  constructor(url: URL, limit: number, takeBack: (lastEvent: number) => void) {
    this.#takeBack = takeBack;
    this.#url = url;
    // A character may take three bytes.
    this.#batchLength = limit / 3;
    this.#turn = new Turn(url.origin, () => this.#polling?.abort());
    queueMicrotask(() => this.isClosed || this.onopen?.());
  }

  get isClosed(): boolean {
    return this.readyState === CLOSED;
  }

  send(message: string): void {
    this.#unconfirmed.push(message);
    const isAcknowledgement = /^\[\d+\]$/.test(message);
    if (!isAcknowledgement) this.#turn.take();
    if (!this.#isSending) this.#sendAll().catch(() => this.#fail());
  }

  close(): void {
    if (this.isClosed) return;
    this.readyState = CLOSED;
    this.#turn.leave();
    this.#sending.abort();
    this.#polling?.abort();
    // A beacon outlasts the page.
    const rest = this.#unconfirmed.join("\n");
    if (this.#address)
      navigator.sendBeacon(`${this.#address}?send=${this.#firstNumber}&close=1`, rest);
  }

  #fail(closing = { code: ABNORMAL_CLOSURE, reason: "" }): void {
    if (this.isClosed) return;
    const unposted = this.#unconfirmed.splice(this.#firstUnposted - this.#firstNumber);
    const event = /^\[(\d+),\d+,\d+[,\]]/m.exec(unposted.join("\n"));
    if (event) this.#takeBack(Number(event[1]) - 1);
    this.close();
    this.onclose?.(closing);
  }

  async #sendAll(): Promise<void> {
    this.#isSending = true;
    // The events of one task go together.
    await undefined;
    const { signal } = this.#sending;
    while (this.#unconfirmed.length) {
      const batch = this.#address ? this.#nextBatch() : this.#unconfirmed.slice(0, 1);
      const url = this.#address ? `${this.#address}?send=${this.#firstNumber}` : this.#url.href;
      this.#firstUnposted = this.#firstNumber + batch.length;
      const attempt = () => post(url, batch.join("\n"), signal);
      // The server knows a repeat by its number, once there is a link.
      const [name, ...lines] = await (this.#address ? attempt().catch(attempt) : attempt());
      this.#unconfirmed.splice(0, batch.length);
      this.#firstNumber += batch.length;
      if (this.#address) continue;
      this.#address = new URL(`poll/${name}`, this.#url).href;
      this.#deliver(lines);
      this.#receiveAll();
    }
    this.#isSending = false;
  }

  #nextBatch(): string[] {
    let length = 0;
    const end = this.#unconfirmed.findIndex((message, index) => {
      length += message.length + 1;
      return index > 0 && length > this.#batchLength;
    });
    return this.#unconfirmed.slice(0, end < 0 ? undefined : end);
  }

  async #receiveAll(): Promise<void> {
    // After a poll has failed, one that does not wait shows whether the link is still there.
    for (let hasFailed = false; !this.isClosed; ) {
      const waits: boolean = this.#turn.isOurs && !hasFailed;
      const polling = new AbortController();
      this.#polling = waits ? polling : undefined;
      const timer = setTimeout(() => polling.abort(), POLL_TIME);
      const url: string = `${this.#address}?from=${this.#receivedCount}${waits ? "&wait=1" : ""}`;
      const lines: string[] | undefined = await post(url, "", polling.signal).catch(
        () => undefined,
      );
      clearTimeout(timer);
      if (!lines && hasFailed) return this.#fail();
      hasFailed = !lines;
      this.#deliver(lines ?? []);
      if (lines && !this.#turn.isOurs) await this.#turn.pause();
    }
  }

  #deliver(lines: string[]): void {
    for (const data of lines) {
      if (this.isClosed) return;
      this.#receivedCount++;
      if (data[0] === "{") this.#fail(JSON.parse(data));
      else this.onmessage?.({ data });
    }
  }
}

/** Returns the lines of the answer. */
async function post(url: string, text: string, signal: AbortSignal): Promise<string[]> {
  const response = await request("POST", url, text, signal);
  if (!response.ok) throw new Error(response.statusText);
  return (await response.text()).split("\n").filter(Boolean);
}
