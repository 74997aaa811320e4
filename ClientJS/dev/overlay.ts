// Shows a build or a problem over the page. It lives outside the body, which belongs to the server,
// and in a shadow tree, which the app's styles do not reach.

import type { Problem, Status } from "./status";

/** The text of `overlay.css`, which `scripts/bundle` puts in. */
declare const STYLES: string;

const host = document.createElement("weft-dev");
const root = host.attachShadow({ mode: "open" });
const sheet = new CSSStyleSheet();
sheet.replaceSync(STYLES);
root.adoptedStyleSheets = [sheet];

const badge = add(root, "p");
badge.textContent = "Building…";
badge.role = "status";
badge.hidden = true;
const panel = add(root, "dialog");
const header = add(panel, "header");
const title = add(header, "h1");
const close = add(header, "button");
close.textContent = "Close";
close.onclick = () => panel.close();
const output = add(panel, "pre");
document.documentElement.append(host);

let last: Status | undefined;

/** A problem opens the panel once, so that the page beneath can be used. */
export function showStatus(status: Status): void {
  const { problem } = status;
  badge.hidden = !status.isBuilding;
  if (!problem) panel.close();
  else if (last ? problem.id !== last.problem?.id : !problem.isPast) open(problem);
  last = status;
}

function open(problem: Problem): void {
  title.textContent = problem.title;
  panel.ariaLabel = problem.title;
  output.replaceChildren(...problem.output.split("\n").map(lineOf));
  // As a modal it is above the app's own dialogs too.
  if (!panel.open) panel.showModal();
  output.querySelector("strong")?.scrollIntoView({ block: "center" });
}

function lineOf(text: string): HTMLElement {
  const line = document.createElement(/\berror: /i.test(text) ? "strong" : "span");
  line.textContent = `${text}\n`;
  return line;
}

function add<Tag extends keyof HTMLElementTagNameMap>(
  parent: Node,
  tag: Tag,
): HTMLElementTagNameMap[Tag] {
  return parent.appendChild(document.createElement(tag));
}
