// Optional modules: how they load, and all that they can reach of the client.

import { deliver, edited } from "./events";
import { hasUnseenEdit, isChanged, readDefault } from "./fields";
import { showNotice } from "./notice";
import { cancel, lastSent, outstanding, oversized, post, resumeOutbox, secrets } from "./outbox";
import { hooks, mover, operations } from "./patch";
import { limit, src } from "./script";
import { entryOf, lookUp, resetTree, tie } from "./tree";

/** What the server can ask of the browser beside patches, by name. */
export const commands: Record<string, (element: HTMLElement, ...values: string[]) => void> = {};

/** Each is called after every frame's patches and on resuming, and told if an epoch has started. */
export const afterFrame: ((isNewEpoch: boolean) => void)[] = [];

export const client = {
  /** Where a module finds its globals. `islands/globals.ts` says why. */
  scope: window,
  operations,
  commands,
  afterFrame,
  lookUp,
  entryOf,
  post,
  deliver,
  showNotice,
  edited,
  lastSent,
  outstanding,
  resumeOutbox,
  hasUnseenEdit,
  isChanged,
  readDefault,
  cancel,
  oversized,
  secrets,
  resetTree,
  tie,
  hooks,
  mover,
  limit,
  src,
  /** The notice of the tab's last trap, which says all that one of unsaved actions would. */
  trapNotice: undefined as Element | undefined,
};

/** What the default export of a module in `modules/` is called with. */
export type Client = typeof client;

const modules: Record<string, Promise<void>> = {};

/** Loads a module once. Its address is the client's own with the name added. */
export function load(name: string): Promise<void> {
  modules[name] ??= fetchModule(name).then((code) => code.default(client));
  return modules[name];
}

/** Tries until the network lets it. A browser remembers a failure, so each try has its own address. */
async function fetchModule(name: string): Promise<{ default(client: Client): void }> {
  for (let failures = 0; ; ) {
    try {
      return await import(src.replace(/js$/, `${name}.js${failures ? `?${failures}` : ""}`));
    } catch {
      await new Promise((resolve) => setTimeout(resolve, Math.min(++failures * 250, 2000)));
    }
  }
}

/** Runs code that may be an app's. Its error is logged, and is no reason to rebuild the page. */
export function guarded(work: () => void): void {
  try {
    work();
  } catch (error) {
    reportError(error);
  }
}
