// Follows the page's language as it changes, and remembers the one that the visitor has chosen.

import type { Client } from "../extensions";
import { remember } from "./shared/cookies";

export default function start({ commands }: Client): void {
  commands.rememberLanguage = (_, choice = "") => remember("weft-language", choice);
  commands.setLanguage = (body, language = "", direction = "") => {
    // An island has only its own element to speak for.
    const root = body.localName === "body" ? (body.parentElement as HTMLElement) : body;
    root.lang = language;
    if (direction) root.dir = direction;
    else root.removeAttribute("dir");
  };
}
