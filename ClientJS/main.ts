// Runs from the page's head, before the body exists, so that no early click is missed.

import "./names";
import { adopt } from "./adopt";
import { connect, reportDisconnection, setStatus } from "./connection";
import { listenForTriggers } from "./events";
import { load } from "./extensions";
import { watchComposition } from "./fields";
import { page, prepareFor } from "./frames";
import { startNavigation } from "./navigation";
import { OUTDATED, TRAPPED, TRIGGERS } from "./protocol";
import { digest, modules, shape, src, token } from "./script";
import { noteLive, reloadOnce, tabIDs } from "./tab";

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
    // This came last of all that the client needs.
    if (!document.body.showPopover) return load("outdated");
    page.isOurs = adopt(shape.split(",").map(Number));
    for (const element of document.querySelectorAll(`[${TRIGGERS}]`)) {
      listenForTriggers(element.getAttribute(TRIGGERS) as string);
    }
    for (const name of modules?.split(" ") ?? []) load(name);
    prepareFor(document.body.innerHTML);
    const ids = tabIDs();
    const id = ids[0] as string;
    connect(
      "socket",
      token,
      digest,
      [src.split("/").pop() as string, ...ids],
      ({ code }) => {
        if (code === OUTDATED) reloadOnce(id) || reportDisconnection();
        else if (code === TRAPPED) load("failure");
        else if (isFromHistory) location.reload();
        else reportDisconnection();
      },
      () => noteLive(id),
    );
  },
  { once: true },
);
