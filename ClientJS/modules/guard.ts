// Tells the visitor that the server has refused an action, because the value it guards has changed.

import type { Client } from "../extensions";

export default function start(client: Client): void {
  client.commands.refuseStale = (_, text) => client.showNotice("changed", text);
}
