// What the server has written on the client's script element.

interface Data {
  token: string;
  digest: string;
  shape: string;
  /** The most bytes that the server takes in one message. */
  limit: string;
  modules?: string;
}

export const {
  src,
  dataset: { token, digest, shape, limit, modules },
} = document.currentScript as HTMLScriptElement & { dataset: Data };
