// Makes every WebSocket fail, and lets relay.py stand between the page and what it uses instead.

window.WebSocket = class {
  constructor() {
    queueMicrotask(() => this.onclose?.({ code: 1006 }));
  }
  // What the stand-in sends passes through here, so that tests can change it in either transport.
  send(message) {
    this.pass(message);
  }
  close() {}
};

const { prototype } = WebSocket;
window.relay = { held: null };

// The stand-in is the one object with a `send` whose `onmessage` is no property of the browser's.
Object.defineProperty(Object.prototype, "onmessage", {
  set(deliver) {
    const onmessage = ({ data }) => {
      window.relayDown?.(data);
      if (relay.held) relay.held.push(data);
      else deliver({ data });
    };
    Object.defineProperty(this, "onmessage", { writable: true, value: onmessage });
    if (this instanceof prototype.constructor) return;
    const send = this.send.bind(this);
    const pass = (message) => {
      window.relayUp?.(message);
      send(message);
    };
    this.send = (message) => prototype.send.call({ pass }, message);
    Object.assign(relay, { socket: this, deliver });
  },
});
