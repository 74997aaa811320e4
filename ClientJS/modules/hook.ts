// Runs an app's ES modules on the elements that name one.

import type { Client } from "../extensions";
import { attach } from "./shared/behavior";

/** What a module's `mount` may return. */
interface Methods {
  update?(props: unknown): void;
  receive?(message: unknown): void;
  teardown?(): void;
}

/** Two imports of one module may settle in either order, and its hooks should mount in order. */
const modules: Record<string, Promise<{ mount?: unknown }>> = {};

/** One run of a module on an element, from loading to teardown. */
class Hook {
  readonly #controller = new AbortController();
  /** This is absent until `mount` has returned. */
  #methods?: Methods;
  #waiting: string[] = [];
  #props = "";

  constructor(
    readonly element: HTMLElement,
    readonly url: string,
  ) {
    this.#mount().catch((error) => {
      // Stopping rejects whatever the hook was waiting for with its signal, which is no fault.
      if (error !== this.#controller.signal.reason || !this.#isStopped)
        this.#report("mount", error);
      this.stop();
    });
  }

  update(): void {
    if (this.#methods && this.#readProps()) this.#call("update", JSON.parse(this.#props));
  }

  receive(json: string): void {
    if (this.#methods) this.#call("receive", JSON.parse(json));
    else if (!this.#isStopped) this.#waiting.push(json);
  }

  stop(): void {
    this.#controller.abort();
    this.#call("teardown");
    this.#methods = undefined;
    this.#waiting = [];
  }

  get #isStopped(): boolean {
    return this.#controller.signal.aborted;
  }

  async #mount(): Promise<void> {
    const { href, protocol } = new URL(this.url, document.baseURI);
    // A `data:` address would be text that runs as code.
    if (!/^https?:$/.test(protocol)) throw new Error("Its address is not HTTP or HTTPS.");
    modules[href] ??= import(href);
    const { mount } = await modules[href];
    if (this.#isStopped) return;
    if (typeof mount !== "function") throw new Error("It exports no function named mount.");

    const { element } = this;
    const send = (detail: unknown): void => {
      if (!this.#isStopped) element.dispatchEvent(new CustomEvent("weft-message", { detail }));
    };
    this.#readProps();
    const props = JSON.parse(this.#props);
    this.#methods = (await mount({ element, props, send, signal: this.#controller.signal })) ?? {};
    if (this.#isStopped) return this.stop();
    this.update();
    for (const json of this.#waiting.splice(0)) this.receive(json);
  }

  /** Returns whether the props have changed. */
  #readProps(): boolean {
    const before = this.#props;
    this.#props = this.element.getAttribute("data-weft-props") ?? "null";
    return this.#props !== before;
  }

  async #call(name: keyof Methods, value?: unknown): Promise<void> {
    try {
      await this.#methods?.[name]?.(value);
    } catch (error) {
      this.#report(name, error);
    }
  }

  #report(step: string, error: unknown): void {
    console.error(`Weft: the hook ${this.url} failed in ${step}.`, error);
  }
}

export default function start(client: Client): void {
  const hooks = new Map<HTMLElement, Hook>();

  function stop(element: HTMLElement): void {
    hooks.get(element)?.stop();
    hooks.delete(element);
  }

  attach(client, "hook", (element, firstURL) => {
    function update(url: string): void {
      if (hooks.get(element)?.url !== url) {
        stop(element);
        hooks.set(element, new Hook(element, url));
      }
      hooks.get(element)?.update();
    }
    update(firstURL);
    return { update, teardown: () => stop(element) };
  });

  client.commands.message = (element, json = "null") => hooks.get(element)?.receive(json);

  // A page that comes back from the back/forward cache starts them again with its next frame.
  addEventListener("pagehide", () => {
    for (const element of hooks.keys()) stop(element);
  });
}
