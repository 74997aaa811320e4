// Saves the files that handlers offer.

import type { Client } from "../extensions";

export default function start(client: Client): void {
  // A link with `download` starts no navigation, which would close the socket in some browsers.
  client.commands.download = (_, address, download) => {
    const { href } = new URL(address, document.baseURI);
    Object.assign(document.createElement("a"), { href, download }).click();
  };
}
