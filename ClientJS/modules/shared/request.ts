/** Sends `content` to the server. */
export function request(
  method: string,
  url: string,
  content?: BodyInit,
  signal?: AbortSignal,
): Promise<Response> {
  // biome-ignore lint/complexity/useLiteralKeys: only a quoted name is safe from its alias in names.ts
  return fetch(url, { method, ["body"]: content, signal });
}
