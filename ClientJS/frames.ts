// Applies frames in order, holding them while an optional module or a new page's styles load.

import { withoutEvents } from "./events";
import { afterFrame, client, commands, guarded, load } from "./extensions";
import { settleFields } from "./fields";
import type { RebuildingClient } from "./modules/rebuild";
import { leaveEntry } from "./navigation";
import { placeNotice } from "./notice";
import {
  acknowledgeFrames,
  followsGap,
  frameApplied,
  type Outgoing,
  openOutbox,
  post,
  resumeOutbox,
  type Transmit,
} from "./outbox";
import { hasMoveBefore, hooks, operations } from "./patch";
import {
  COMMAND,
  EPOCH,
  type Frame,
  HEAD,
  LOAD,
  MOVE,
  RESTORE_POINT,
  type Resumption,
} from "./protocol";
import { lookUp } from "./tree";

export interface Link {
  send: Transmit;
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
  epoch: 0,
};

/** The modules that the server does not ask for, each with what shows that markup or a frame needs it. */
let unloaded: [name: string, sign: RegExp][] = [
  ["parser", /[<"](noscript|video|audio|template)\b|contenteditable|<script/],
  ["foreign", /x(link|ml):/],
  ["shortcuts", /!w/],
  ["pointer", /pointer\w/],
];
/** The loading of such modules, which frames wait for. */
const preparations: Promise<void>[] = [];

export function prepareFor(text: string): void {
  unloaded = unloaded.filter(([name, sign]) => !(sign.test(text) && preparations.push(load(name))));
}

const rebuilder: RebuildingClient = client;

/** Returns the function that takes the messages of one connection. */
export function frameQueue(link: Link): (message: string) => void {
  const queue: [Frame, length: number][] = [];
  /** Whether frames are ignored until an epoch starts. */
  let isAwaitingEpoch = false;
  /** Whether the client asked for that epoch on resuming, after sending what the server lacked. */
  let hasAllArrived = false;

  async function drain(): Promise<void> {
    for (let next = queue[0]; next; queue.shift(), next = queue[0]) {
      const [frame, length] = next;
      const [code, , start] = frame[2] ?? [];
      if (code === EPOCH) isAwaitingEpoch = false;
      const changes = frame.slice(2) as [number, string, string?][];
      if (isAwaitingEpoch || (code !== EPOCH && hooks.skipsFrame?.(changes))) continue;
      if (code !== EPOCH && followsGap(frame[0])) {
        isAwaitingEpoch = true;
        if (link.isCurrent()) link.resync();
        continue;
      }
      try {
        while (preparations.length) await preparations.shift();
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
          if (code === HEAD) await hooks.loadStyles?.(text, navigates || !page.isOurs);
        }
        if (!link.isCurrent()) return;
        if (navigates) leaveEntry();
        apply(frame, length, link, hasAllArrived);
        hasAllArrived = false;
      } catch (error) {
        isAwaitingEpoch = true;
        link.failed(error);
      }
    }
  }

  return (message) => {
    const frame: Frame | Resumption = JSON.parse(message);
    if (frame[0] !== "resume") {
      prepareFor(message);
      if (queue.push([frame, message.length]) === 1) drain();
      return;
    }
    const [, lastEvent, isWhole] = frame;
    resumeOutbox(link.send, lastEvent);
    isAwaitingEpoch = !isWhole;
    hasAllArrived = !isWhole;
    if (!isWhole) return link.resync();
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
  hasAllArrived: boolean,
): void {
  const [, epoch, start = 0] = (changes[0]?.[0] === EPOCH ? changes.shift() : []) as number[];
  const [, savedEvent, end] = (changes.find(([code]) => code === RESTORE_POINT) ?? []) as number[];
  let sendHeld: ((held: Outgoing[]) => void) | undefined;

  withoutEvents(() => {
    const endRebuild = start
      ? rebuilder.beginRebuild?.({ start, isOurs: page.isOurs, hasAllArrived, savedEvent, end })
      : undefined;
    for (const [code, ...operands] of changes) operations[code]?.(operands as never);
    frameApplied(number, acknowledgedEvent, length);
    // The focus of a new page depends on its fragment.
    settleFields(!endRebuild && !changes.some(([, , name]) => name === "scrollToStart"));
    sendHeld = endRebuild?.();
  });

  if (epoch) {
    page.isOurs = true;
    page.epoch = epoch;
    link.started();
    const held = openOutbox(link.send);
    if (sendHeld) sendHeld(held);
    else for (const event of held) post(event);
  }

  notifyModules(!!epoch);
  for (const [code, id, name, ...values] of changes as [number, number, string, ...string[]][]) {
    if (code === COMMAND)
      guarded(() => commands[name]?.(lookUp(id).node as HTMLElement, ...values));
  }
  placeNotice();
  acknowledgeFrames();
}
