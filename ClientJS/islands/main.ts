// The client of one island. It runs once for each, with the globals of globals.ts.

import "../names";
import { connect, reportDisconnection, setStatus } from "../connection";
import { listenForTriggers } from "../events";
import { afterFrame, client, commands, guarded } from "../extensions";
import { watchComposition } from "../fields";
import { page } from "../frames";
import startRebuilding from "../modules/rebuild";
import { operations } from "../patch";
import { HEAD, TITLE } from "../protocol";
import { randomID } from "../tab";
import { resetTree } from "../tree";
import { scope } from "./globals";
import { setHead } from "./head";
import type { Island } from "./island";

declare const island: Island;

const { root, token, number, src, signal } = island;

Object.assign(client, { scope });
// An island starts with a rebuild, which should not wait for another request.
startRebuilding(client);

client.hooks.loadStyles = async (markup) => signal.aborted || setHead(markup);
operations[HEAD] = ([markup]: [string]) => client.hooks.loadStyles?.(markup, true);
operations[TITLE] = () => {};
commands.leave = (_, url, how) => location[how === "push" ? "assign" : "replace"](url);

setStatus("connecting");
watchComposition();
// A field reports its edits even if nothing listens, so that they outlast a reconnection.
listenForTriggers("input change");

const names = [src.split("/").pop() as string, randomID(), ""];
connect(`island-socket?number=${number}`, token, "", names, ({ reason }) => {
  console.error(`Weft: an island did not mount. ${reason}`, root);
  if (page.isOurs) reportDisconnection();
});

signal.addEventListener("abort", () => {
  setHead("");
  // Modules find their elements gone, and let go of them.
  resetTree();
  for (const listener of afterFrame) guarded(() => listener(false));
});
