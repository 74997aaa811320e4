// Applies frames in order, holding them while an optional module or a new page's styles load.

import { withoutEvents } from "./events";
import { afterFrame, commands, guarded, load } from "./extensions";
import { settleFields } from "./fields";
import { leaveEntry } from "./navigation";
import { frameApplied, openOutbox } from "./outbox";
import { operations } from "./patch";
import { ADOPT, COMMAND, EPOCH, type Frame, HEAD, LOAD, REBUILD_UNCHANGED } from "./protocol";
import { beginRebuild, type Rebuild } from "./rebuild";
import { lookUp } from "./tree";

export interface Link {
  send(message: string): void;
  /** An epoch has started, so the page is live. */
  started(): void;
  /** A frame could not be applied. Later ones are ignored until an epoch starts. */
  failed(error: unknown): void;
}

export const page = {
  /** Whether the tree holds the server's nodes. */
  isOurs: false,
  /** Whether a patch has changed the page since first paint. */
  isPatched: false,
};

/** Returns the function that takes the frames of one connection. */
export function frameQueue(link: Link): (frame: Frame) => void {
  const queue: Frame[] = [];
  let isBroken = false;

  async function drain(): Promise<void> {
    for (let frame = queue[0]; frame; queue.shift(), frame = queue[0]) {
      if (frame[2]?.[0] === EPOCH) isBroken = false;
      if (isBroken) continue;
      try {
        const changes = frame.slice(2) as [number, string, string?][];
        const navigates = changes.some(
          ([code, , name]) => code === COMMAND && name === "navigated",
        );
        const loading = changes.filter(([code]) => code === LOAD).map(([, name]) => load(name));
        if (navigates) await load("arrival");
        for (const [code, text] of changes) {
          if (code === LOAD) await loading.shift();
          if (code === HEAD && (navigates || !page.isOurs))
            await commands.loadStyles?.(document.body, text);
        }
        if (navigates) leaveEntry();
        apply(frame, link);
      } catch (error) {
        isBroken = true;
        link.failed(error);
      }
    }
  }

  return (frame) => {
    if (queue.push(frame) === 1) drain();
  };
}

function apply([number, acknowledgedEvent, ...changes]: Frame, link: Link): void {
  const start = changes[0]?.[0] === EPOCH ? changes.shift()?.[2] : undefined;
  let rebuild: Rebuild | undefined;

  withoutEvents(() => {
    const endRebuild =
      start && start !== ADOPT ? beginRebuild(page.isOurs, start === REBUILD_UNCHANGED) : undefined;
    for (const [code, ...operands] of changes) {
      if (code < LOAD) (operations[code] as (operands: unknown[]) => void)(operands);
    }
    frameApplied(number, acknowledgedEvent);
    settleFields(!endRebuild);
    rebuild = endRebuild?.();
  });
  if (start !== REBUILD_UNCHANGED && changes.some(([code]) => code < LOAD)) page.isPatched = true;

  if (start !== undefined) {
    page.isOurs = true;
    openOutbox(link.send, (element) => {
      if (start === ADOPT || element === document.body) return element;
      return start === REBUILD_UNCHANGED ? rebuild?.counterpart(element) : undefined;
    });
    rebuild?.resendFields();
    link.started();
  }

  for (const listener of afterFrame) guarded(() => listener(start !== undefined));
  for (const [code, id, name, ...values] of changes as [number, number, string, ...string[]][]) {
    if (code === COMMAND)
      guarded(() => commands[name]?.(lookUp(id).node as HTMLElement, ...values));
  }
}
