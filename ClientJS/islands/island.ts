/** What the loader gives one copy of the client. */
export interface Island {
  root: HTMLElement;
  token: string;
  /** The number differs from that of every other island on the page. */
  number: number;
  /** The address of the client, on the app's server. */
  src: string;
  /** The most bytes that the server takes in one message. */
  limit: string;
  /** The signal aborts when the island closes. */
  signal: AbortSignal;
}
