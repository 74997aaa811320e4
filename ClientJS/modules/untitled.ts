// Names a sheet that has no title after its first heading, or else its first line.

import type { Client } from "../extensions";
import { attach } from "./shared/behavior";

export default function start(client: Client): void {
  attach(client, "untitled", (sheet) => {
    function update(): void {
      const heading = sheet.querySelector("h1,h2,h3,h4,h5,h6,[role=heading]");
      const name = heading?.textContent ?? firstLine(sheet);
      if (sheet.ariaLabel !== name) sheet.ariaLabel = name;
    }
    update();
    return { update };
  });
}

function firstLine(root: Element): string {
  const texts = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) {
    const text = texts.currentNode.textContent?.trim();
    if (text) return text;
  }
  return "";
}
