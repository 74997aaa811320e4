// The socket, and the `data-weft` attribute that shows its state.

import { frameQueue, page } from "./frames";
import { showNotice } from "./notice";
import { closeOutbox } from "./outbox";
import { RELOAD_NEEDED, VERSION } from "./protocol";

export function setStatus(status: "connecting" | "connected" | "disconnected"): void {
  document.documentElement.dataset.weft = status;
}

export function reportDisconnection(): void {
  showNotice("reload", "This page has lost its connection. Reload it to carry on.", true);
}

/** Connects, and again whenever the socket closes, unless the server has `refused` for good. */
export function connect(
  url: string,
  token: string,
  digest: string,
  refused: (reason: string) => void,
): void {
  let socket: WebSocket;
  let failures = 0;
  let retry: number | undefined;
  // One resync for each page load: a frame that failed twice would fail for ever.
  let mayResync = true;

  function open(): void {
    const current = new WebSocket(url);
    socket = current;
    const send = (message: string): void => {
      if (current.readyState === WebSocket.OPEN) current.send(message);
    };
    const receive = frameQueue({
      send,
      started() {
        failures = 0;
        setStatus("connected");
      },
      failed(error) {
        console.error(error);
        closeOutbox();
        page.isOurs = false;
        if (mayResync) {
          send('["resync"]');
        } else {
          disconnect();
          reportDisconnection();
        }
        mayResync = false;
      },
    });

    current.onopen = () => {
      const target = location.pathname + location.search;
      const seen = page.isPatched ? "" : digest;
      send(JSON.stringify(["hello", VERSION, token, target, page.isOurs, seen]));
    };
    current.onmessage = ({ data }) => receive(JSON.parse(data));
    current.onclose = ({ code, reason }) => {
      disconnect();
      if (code === RELOAD_NEEDED) return refused(reason);
      // Jittered, so that a restart does not bring every tab back at the same moment.
      const ceiling = Math.min(500 * 2 ** failures++, 10_000);
      retry = setTimeout(open, ceiling * (0.5 + Math.random() / 2));
    };
  }

  function disconnect(): void {
    clearTimeout(retry);
    socket.onclose = socket.onmessage = null;
    // Closing a socket that is still connecting logs a warning.
    if (socket.readyState === WebSocket.CONNECTING)
      socket.onopen = socket.close.bind(socket, 1000, "");
    else socket.close();
    closeOutbox();
    setStatus("disconnected");
  }

  // A page in the back/forward cache must hold no socket.
  addEventListener("pagehide", disconnect);
  addEventListener("pageshow", ({ persisted }) => persisted && open());
  open();
}
