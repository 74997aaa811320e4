// Opens the URLs of `openURL`.

import type { Client } from "../extensions";

export default function start(client: Client): void {
  client.commands.openURL = (_, address = "") => {
    const url = new URL(address, location.href);
    if (url.origin !== location.origin && /^https?:/.test(url.protocol)) {
      const tab = open("", "_blank");
      if (tab) tab.opener = null;
      (tab ?? window).location.href = url.href;
      return;
    }
    // A click on a link is what the client takes over the socket.
    const link = document.createElement("a");
    link.href = url.href;
    document.documentElement.append(link);
    link.click();
    link.remove();
  };
}
