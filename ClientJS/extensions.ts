// Optional modules: how they load, and all that they can reach of the client.

import { post } from "./outbox";
import { operations } from "./patch";
import { entryOf, lookUp } from "./tree";

/** What the server can ask of the browser beside patches, by name. */
export const commands: Record<string, (element: HTMLElement, ...values: string[]) => void> = {};

/** Each is called after every frame's patches, and told whether that frame started an epoch. */
export const afterFrame: ((isNewEpoch: boolean) => void)[] = [];

export const client = { operations, commands, afterFrame, lookUp, entryOf, post };

/** What the default export of a module in `modules/` is called with. */
export type Client = typeof client;

const { src } = document.currentScript as HTMLScriptElement;
const modules: Record<string, Promise<void>> = {};

/** Loads a module once. Its address is the client's own with the name added. */
export function load(name: string): Promise<void> {
  modules[name] ??= import(src.replace(/js$/, `${name}.js`)).then((code) => code.default(client));
  return modules[name];
}

/** Runs code that may be an app's. Its error is logged, and is no reason to rebuild the page. */
export function guarded(work: () => void): void {
  try {
    work();
  } catch (error) {
    reportError(error);
  }
}
