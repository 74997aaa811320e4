// Runs from the page's head, before the body exists, so that no early click is missed.

import { adopt } from "./adopt";
import { connect, reportDisconnection, setStatus } from "./connection";
import { listenForTriggers } from "./events";
import { load } from "./extensions";
import { watchComposition } from "./fields";
import { page } from "./frames";
import { startNavigation } from "./navigation";
import { TRIGGERS } from "./protocol";

const script = document.currentScript as HTMLScriptElement;
const { token = "", digest = "", shape = "", modules } = script.dataset;

// A copy that Back brought up may be of a page that is gone, as after signing out.
let isFromHistory =
  (performance.getEntriesByType("navigation")[0] as PerformanceNavigationTiming)?.type ===
  "back_forward";
addEventListener("pageshow", ({ persisted }) => {
  isFromHistory ||= persisted;
});

setStatus("connecting");
watchComposition();
listenForTriggers("click dblclick input change submit keydown");
startNavigation();

// This fires when parsing ends, before deferred scripts can change the body.
document.addEventListener(
  "readystatechange",
  () => {
    page.isOurs = adopt(shape.split(",").map(Number));
    for (const element of document.querySelectorAll(`[${TRIGGERS}]`)) {
      listenForTriggers(element.getAttribute(TRIGGERS) as string);
    }
    for (const name of modules?.split(" ") ?? []) load(name);
    connect(new URL("socket", script.src).href.replace(/^http/, "ws"), token, digest, () =>
      isFromHistory ? location.reload() : reportDisconnection(),
    );
  },
  { once: true },
);
