// Runs the real client in a frame whose sockets and timers the test controls.

window.Stage = class {
  /** The messages and the notices since they were last taken. */
  sent = [];
  notices = [];
  #frame = document.body.appendChild(document.createElement("iframe"));
  #window = this.#frame.contentWindow;
  #socket;
  #now = 1e12;
  #timers = new Map();
  #lastTimer = 0;

  get document() {
    return this.#window.document;
  }

  /** Loads a document. It returns once the client has asked for its first socket. */
  async load(html) {
    const stage = this;
    const global = this.#window;
    global.WebSocket = class {
      static CONNECTING = 0;
      static OPEN = 1;
      readyState = 0;
      constructor() {
        stage.#socket = this;
      }
      send(message) {
        stage.sent.push(message);
      }
      close() {
        this.readyState = 3;
      }
    };
    // A test opens each socket by itself, so the server is never found to be back.
    global.fetch = () => new Promise(() => {});
    global.Date.now = () => this.#now;
    global.setTimeout = (work, delay = 0) => {
      this.#timers.set(++this.#lastTimer, { work, due: this.#now + delay });
      return this.#lastTimer;
    };
    global.clearTimeout = (id) => this.#timers.delete(id);
    // The one interval shows "Reconnecting…", which the test kit's client leaves out.
    global.setInterval = () => ++this.#lastTimer;

    const hasLoaded = new Promise((resolve) => this.#frame.addEventListener("load", resolve));
    // With the module there beforehand, the client applies each frame as it arrives.
    this.document.write(html.replace("<script ", '<script data-modules="rebuild" '));
    this.document.close();
    await hasLoaded;
    const module = this.document.scripts[0].src.replace(/js$/, "rebuild.js");
    await global.eval(`import("${module}")`);

    const root = this.document.documentElement;
    const { append } = global.Element.prototype;
    global.Element.prototype.append = function (...nodes) {
      if (this === root) stage.notices.push(nodes[0].textContent);
      append.apply(this, nodes);
    };
  }

  /** Lets the client's next socket open. If it is waiting to retry, that wait ends. */
  open() {
    if (this.#socket.readyState !== 0) this.#window.dispatchEvent(new Event("online"));
    this.#socket.readyState = 1;
    this.#socket.onopen();
  }

  cut() {
    this.#socket.readyState = 3;
    this.#socket.onclose({ code: 1006 });
  }

  async receive(message) {
    this.#socket.onmessage({ data: message });
    // A message on a channel comes after all of the client's promises, and sooner than a timer.
    const { port1, port2 } = new MessageChannel();
    await new Promise((resolve) => {
      port1.onmessage = resolve;
      port2.postMessage(0);
    });
    port1.close();
  }

  /** Lets some milliseconds pass, and runs each timer at its time. */
  wait(duration) {
    const end = this.#now + duration;
    for (;;) {
      const [next] = [...this.#timers].sort(([, a], [, b]) => a.due - b.due);
      if (!next || next[1].due > end) break;
      this.#timers.delete(next[0]);
      this.#now = next[1].due;
      next[1].work();
    }
    this.#now = end;
  }

  remove() {
    this.#frame.remove();
  }
};
