// Tells the server what the browser knows about itself, when the server asks.

import type { Client } from "../extensions";
import { remember } from "./shared/cookies";
import { reporter } from "./shared/reporter";

const dark = matchMedia("(prefers-color-scheme: dark)");

const facts: Record<string, () => string> = {
  viewport: () => `${innerWidth} ${innerHeight}`,
  scheme: () => (dark.matches ? "dark" : "light"),
  locale: () => navigator.language.slice(0, 50),
  zone: () =>
    `${Intl.DateTimeFormat().resolvedOptions().timeZone} ${-new Date().getTimezoneOffset()}`,
};

export default function start(client: Client): void {
  /** What the server knows of each fact that it waits to hear about. */
  const questions = new Map<string, string>();
  const askedInEpoch = new Set<string>();

  const check = reporter(client, "facts", () => {
    const values: string[] = [];
    for (const [name, known] of questions) {
      const value = facts[name]?.() ?? known;
      if (value === known) continue;
      questions.delete(name);
      values.push(name, value);
      if (name === "zone") remember("weft-zone", value.split(" ")[0] as string);
    }
    return values.length > 0 ? [[document.body, values]] : [];
  });

  client.commands.watch = (_, name = "", known = "") => {
    questions.set(name, known);
    askedInEpoch.add(name);
    check();
  };

  // A session that outlives its epoch does not ask again, and an answer may have been lost.
  client.afterFrame.push((isNewEpoch) => {
    if (!isNewEpoch) return;
    for (const name of askedInEpoch) questions.set(name, "");
    askedInEpoch.clear();
  });

  dark.addEventListener("change", check);
  // No event tells of another time zone, but whoever changed it comes back to the window.
  for (const type of ["resize", "languagechange", "focus"]) addEventListener(type, check);
}
