// Has the server set the cookies that a live page has changed, and then loads the next page.

import type { NavigatingClient } from "./arrival/answers";
import { request } from "./shared/request";

export default function start({ commands, trail }: NavigatingClient): void {
  // A later change includes the earlier ones, so it has to arrive last.
  let posts: Promise<unknown> = Promise.resolve();

  commands.handOver = async (_, address, how, _ticket, handover) => {
    const [path, body] = handover.split("#") as [string, string];
    const post = posts.then(() => request("POST", path, body)).catch(reportError);
    posts = post;
    await post;
    if (posts !== post) return;
    const url = new URL(address, location.href);
    if (trail.awaited?.hash) url.hash ||= trail.awaited.hash;
    // Going to a fragment of this page would load nothing.
    if (url.pathname + url.search === location.pathname + location.search) {
      if (location.hash) url.hash ||= location.hash;
      history.replaceState(history.state, "", url);
    }
    trail.loadPage(url, how);
  };
}
