// Applies frames in order, holding them while an optional module or a new page's styles load.

import { withoutEvents } from "./events";
import { afterFrame, client, commands, guarded, load } from "./extensions";
import { settleFields } from "./fields";
import type { Rebuild, RebuildingClient } from "./modules/rebuild";
import { hasMoveBefore } from "./move";
import { leaveEntry } from "./navigation";
import { frameApplied, openOutbox, resumeOutbox } from "./outbox";
import { operations } from "./patch";
import {
  ADOPT,
  COMMAND,
  EPOCH,
  type Frame,
  HEAD,
  LOAD,
  MOVE,
  REBUILD_UNCHANGED,
  RESTORE_POINT,
  RESTORED,
  type Resumption,
} from "./protocol";
import { lookUp } from "./tree";

export interface Link {
  send(message: string): void;
  /** Whether the socket is still the page's. The next one brings the frames that were waiting. */
  isCurrent(): boolean;
  /** An epoch has started or resumed, so the page is live. */
  started(): void;
  /** Asks for the whole page. */
  resync(): void;
  /** A frame could not be applied. Later ones are ignored until an epoch starts. */
  failed(error: unknown): void;
}

export const page = {
  /** Whether the tree holds the server's nodes. */
  isOurs: false,
  /** Whether a patch has changed the page since first paint. */
  isPatched: false,
  epoch: 0,
};

const rebuilder: RebuildingClient = client;

/** Returns the function that takes the messages of one connection. */
export function frameQueue(link: Link): (message: string) => void {
  const queue: [Frame, length: number][] = [];
  let isBroken = false;
  /** Whether the session goes on, but no longer has the frames that the page missed. */
  let hasGap = false;

  async function drain(): Promise<void> {
    for (let next = queue[0]; next; queue.shift(), next = queue[0]) {
      const [frame, length] = next;
      const [code, , start] = frame[2] ?? [];
      if (code === EPOCH) isBroken = false;
      if (isBroken) continue;
      try {
        const changes = frame.slice(2) as [number, string, string?][];
        const navigates = changes.some(
          ([code, , name]) => code === COMMAND && name === "navigated",
        );
        const loading = changes.filter(([code]) => code === LOAD).map(([, name]) => load(name));
        if (navigates) await load("arrival");
        if (code === EPOCH && start && !rebuilder.beginRebuild) await load("rebuild");
        for (const [code, text, name] of changes) {
          if (code === LOAD) await loading.shift();
          if (code === COMMAND && name === "leave" && !commands.leave) await load("arrival");
          if (code === MOVE && !hasMoveBefore()) await load("reinsert");
          if (code === HEAD && !operations[HEAD]) await load("head");
          if (code === HEAD && (navigates || !page.isOurs))
            await commands.loadStyles?.(document.body, text);
        }
        if (!link.isCurrent()) return;
        if (navigates) leaveEntry();
        apply(frame, length, link, hasGap);
        hasGap = false;
      } catch (error) {
        isBroken = true;
        link.failed(error);
      }
    }
  }

  return (message) => {
    const frame: Frame | Resumption = JSON.parse(message);
    if (frame[0] !== "resume") {
      if (queue.push([frame, message.length]) === 1) drain();
      return;
    }
    resumeOutbox(link.send, frame[1]);
    isBroken = hasGap = !frame[2];
    if (hasGap) return link.resync();
    link.started();
    // Modules may have stopped as the page went into the back/forward cache, and no frame need come.
    notifyModules(false);
  };
}

function notifyModules(isNewEpoch: boolean): void {
  for (const listener of afterFrame) guarded(() => listener(isNewEpoch));
}

function apply(
  [number, acknowledgedEvent, ...changes]: Frame,
  length: number,
  link: Link,
  hasGap: boolean,
): void {
  const [, epoch, start] = (changes[0]?.[0] === EPOCH ? changes.shift() : []) as number[];
  const [, savedEvent, end] = (changes.find(([code]) => code === RESTORE_POINT) ?? []) as number[];
  let rebuild: Rebuild | undefined;

  withoutEvents(() => {
    // After a gap the state is the same, as it is after a restore.
    const endRebuild = start
      ? rebuilder.beginRebuild?.(
          page.isOurs,
          hasGap && page.isOurs ? RESTORED : start,
          savedEvent,
          end,
        )
      : undefined;
    for (const [code, ...operands] of changes) {
      if (code < LOAD) (operations[code] as (operands: unknown[]) => void)(operands);
    }
    frameApplied(number, acknowledgedEvent, length);
    settleFields(!endRebuild);
    rebuild = endRebuild?.();
  });
  if (start !== REBUILD_UNCHANGED && changes.some(([code]) => code < LOAD)) page.isPatched = true;

  if (epoch) {
    page.isOurs = true;
    page.epoch = epoch;
    link.started();
    openOutbox(
      link.send,
      (element) =>
        start === ADOPT || element === document.body ? element : rebuild?.heir(element),
      hasGap || !!end,
    );
    rebuild?.resendFields();
  }

  notifyModules(!!epoch);
  for (const [code, id, name, ...values] of changes as [number, number, string, ...string[]][]) {
    if (code === COMMAND)
      guarded(() => commands[name]?.(lookUp(id).node as HTMLElement, ...values));
  }
}
