// The wire format. docs/protocol.md describes it.

export const VERSION = 1;

export const TEXT = 0;
export const ATTRIBUTE = 1;
export const MOUNT = 2;
export const MOVE = 3;
export const REMOVE = 4;
export const PENDING = 5;
export const TITLE = 6;
export const HEAD = 7;
export const NOTICE = 8;
export const EPOCH = 9;
export const LOAD = 10;
export const COMMAND = 11;
export const KEYS = 12;
export const RESTORE_POINT = 13;
export const EDIT_PATH = 14;

/** An epoch with this start replaces the page with one that the server knows to read the same. */
export const REBUILD_UNCHANGED = 1;
/** This restore point says that the old epoch ended cleanly, with the nodes that the page has. */
export const SAME_NODES = 2;

/** The close codes that mean only a page load can help. */
export const PAGE_GONE = 4000;
export const OUTDATED = 4001;
/** The close code that says that the tab has trapped. It comes back with its saved state. */
export const TRAPPED = 4002;

export const TRIGGERS = "data-weft-on";
export const IS_PENDING = "data-weft-pending";
export const IS_WAITING = "data-weft-waiting";
export const GUARD = "data-weft-guard";
export const MARKUP = "data-weft-html";

export type Operation = [code: number, ...operands: unknown[]];
export type Frame = [number: number, acknowledgedEvent: number, ...operations: Operation[]];
/** The epoch goes on after an event, with or without the frames that the client missed. */
export type Resumption = [kind: "resume", lastEvent: number, isWhole: boolean];

/** A text, a slot with its number of instances, or an element. */
export type Part = string | number | ElementPart;
export type ElementPart = [name: string, attributes: (string | null)[], ...children: Part[]];

/** A value, an absent attribute, a count of values to skip, or a slot's number of instances. */
export type Override = string | null | number | [instances: number];

/** A template's definition, the id of a known one, or an instance of the current one. */
export type MountItem = { id: number; parts: Part[] } | number | Override[];
