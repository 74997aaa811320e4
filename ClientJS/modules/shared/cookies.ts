/** Keeps a setting for a year, for the server to have before the next first paint. */
export function remember(name: string, value: string): void {
  // biome-ignore lint/suspicious/noDocumentCookie: The Cookie Store API needs HTTPS.
  document.cookie = `${name}=${value};path=/;max-age=31536000;samesite=lax`;
}
