// Shows the app's error page in place of a page that keeps trapping. The address stays, so that a
// reload tries the page again.

import type { Client } from "../extensions";

export default async function start(client: Client): Promise<void> {
  try {
    const response = await fetch(new URL("failure", client.src));
    if (!response.ok) throw new Error(response.statusText);
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    document.documentElement.replaceWith(page.documentElement);
    addEventListener("popstate", () => location.reload());
  } catch {
    client.showNotice("error", "Something went wrong. Please try again.", true);
  }
}
