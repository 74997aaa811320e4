// The script that `weft-cli dev` adds to every page. An app never serves it.

import { showStatus } from "./overlay";
import { followStatus } from "./status";
import { reloadStylesheets } from "./stylesheets";

const script = document.currentScript as HTMLScriptElement;
let { run } = script.dataset;
let styles = 0;

followStatus(new URL("dev-socket", script.src).href.replace(/^http/, "ws"), (status) => {
  showStatus(status);
  if (status.styles !== styles) reloadStylesheets();
  styles = status.styles;
  if (!status.run || status.run === run) return;
  run = status.run;
  // A live page gets its state back over its own socket, and this event has it try at once.
  if (document.documentElement.dataset.weft) dispatchEvent(new Event("visibilitychange"));
  else location.reload();
});
