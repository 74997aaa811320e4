// Keeps relative times and timers up to date, with no traffic.

import type { Client } from "../extensions";
import { attach } from "./shared/behavior";

const UNITS: [Intl.RelativeTimeFormatUnit, seconds: number][] = [
  ["year", 31_557_600],
  ["month", 2_629_800],
  ["day", 86_400],
  ["hour", 3600],
  ["minute", 60],
  ["second", 1],
];

export default function start(client: Client): void {
  const ticks = new Set<() => void>();
  setInterval(() => {
    if (!document.hidden) for (const tick of ticks) tick();
  }, 500);

  attach(client, "time", (element, first) => {
    let value = first;
    let describe = describer(value);
    function tick(): void {
      const entry = client.entryOf(element)?.first;
      const text = describe();
      if (!entry || entry.text === text) return;
      entry.text = text;
      entry.node.nodeValue = text;
    }
    ticks.add(tick);
    tick();
    return {
      update(next) {
        if (next !== value) describe = describer(next);
        value = next;
        tick();
      },
      teardown: () => ticks.delete(tick),
    };
  });
}

/** Takes a style, a time in milliseconds and a locale. */
function describer(value: string): () => string {
  const [style, time = 0, locale] = value.split(" ");
  const relative = new Intl.RelativeTimeFormat(locale);
  const named = new Intl.RelativeTimeFormat(locale, { numeric: "auto" });
  const digits = [1, 2].map(
    (count) => new Intl.NumberFormat(locale, { minimumIntegerDigits: count, useGrouping: false }),
  );
  return () => {
    const elapsed = (Date.now() - +time) / 1000;
    const distance = Math.floor(Math.abs(elapsed));
    if (style === "timer") {
      const parts = [distance / 3600, (distance / 60) % 60, distance % 60].map(Math.floor);
      return parts
        .slice(distance < 3600 ? 1 : 0)
        .map((part, index) => digits[index && 1]?.format(part))
        .join(":");
    }
    const units = UNITS.slice(style === "offset" ? 2 : 0);
    const [unit, seconds] = units.find(([, seconds]) => distance >= seconds) ?? ["second", 1];
    const count = Math.floor(distance / seconds);
    if (style === "relative")
      return (count ? relative : named).format(count * -Math.sign(elapsed), unit);
    return (
      (elapsed < 0 ? "-" : "+") +
      count.toLocaleString(locale, { style: "unit", unit, unitDisplay: "long" })
    );
  };
}
