// The socket, and the `data-weft` attribute that shows its state.

import { client } from "./extensions";
import { frameQueue, page } from "./frames";
import { isNoticeShown, showNotice } from "./notice";
import { closeOutbox, progress, type Transmit } from "./outbox";
import { OUTDATED, PAGE_GONE, TRAPPED, VERSION } from "./protocol";

/** How long the page is offline before it says so, in milliseconds. */
const GRACE = 2000;
/** The retries of about half a minute, in which a server that restarts should be back. */
const QUICK_RETRIES = 24;

export function setStatus(status: "connecting" | "connected" | "disconnected"): void {
  document.documentElement.dataset.weft = status;
}

export function reportDisconnection(): void {
  showNotice("reload", "This page has lost its connection. Reload it to carry on.", true);
}

/**
 * Connects, and again whenever the socket closes, unless the server has `refused` for good.
 * `names` are those of the script, the document, and the document before.
 */
export function connect(
  url: string,
  token: string,
  digest: string,
  names: string[],
  refused: (event: CloseEvent) => void,
  connected?: () => void,
): void {
  let socket: WebSocket | undefined;
  let attempts = 0;
  let failures = 0;
  /** How long an answer may take before the socket counts as dead. */
  let patience = 10_000;
  let retry: number | undefined;
  let watchdog: number | undefined;
  let reminder: number | undefined;
  let offlineNotice: Element | undefined;
  // A failure gets one resync for each page load, since a frame that failed twice always would.
  let mayResync = true;
  /** When the tab has trapped in the last minute. */
  let traps: number[] = [];

  function open(): void {
    close();
    const current = new WebSocket(url);
    socket = current;
    awaitAnswer();
    const send: Transmit = (message, isAcknowledgement) => {
      if (current.readyState === WebSocket.OPEN) current.send(message);
      if (!isAcknowledgement) awaitAnswer();
    };
    const resync = (): void => {
      closeOutbox();
      attempts++;
      send('["resync"]');
    };
    const receive = frameQueue({
      send,
      resync,
      isCurrent: () => socket === current,
      started() {
        failures = 0;
        endOutage();
        setStatus("connected");
        connected?.();
      },
      failed(error) {
        console.error(error);
        page.isOurs = false;
        if (mayResync) {
          resync();
        } else {
          stop();
          reportDisconnection();
        }
        mayResync = false;
      },
    });

    current.onopen = () => {
      const target = location.pathname + location.search;
      // A page that has been live is compared with its successor here, and not by the server.
      const seen = page.epoch ? "" : digest;
      const place = [...names, ++attempts, page.epoch, ...progress()];
      send(JSON.stringify(["hello", VERSION, token, target, page.isOurs, seen, ...place]));
    };
    current.onmessage = ({ data }) => {
      stopWaiting();
      receive(data);
    };
    current.onclose = (event) => {
      const { code, timeStamp } = event;
      if (code === TRAPPED) {
        client.trapNotice = showNotice("error", "Something went wrong. Please try again.");
        traps = [...traps.filter((time) => timeStamp - time < 60_000), timeStamp];
      }
      const isFinal = code === TRAPPED ? traps.length > 2 : code === PAGE_GONE || code === OUTDATED;
      if (!isFinal) return openLater();
      stop();
      refused(event);
    };
  }

  function openLater(): void {
    close();
    setStatus("disconnected");
    // Another notice may take its place for a while.
    reminder ??= setInterval(() => {
      if (!isNoticeShown()) offlineNotice = showNotice("offline", "Reconnecting…", true);
    }, GRACE);
    // The wait is jittered, so that a restart does not bring every tab back at the same moment.
    const ceiling = Math.min(250 * 2 ** failures, failures++ < QUICK_RETRIES ? 2000 : 10_000);
    retry = setTimeout(open, ceiling * (0.5 + Math.random() / 2));
  }

  // A link can die without a word. The server's pings find that out too, but scripts never see them.
  function awaitAnswer(): void {
    watchdog ??= setTimeout(() => {
      // The link or the page may just be that slow.
      if (socket?.readyState === WebSocket.OPEN) patience = Math.min(patience * 2, 120_000);
      openLater();
    }, patience);
  }

  function stopWaiting(): void {
    clearTimeout(watchdog);
    watchdog = undefined;
  }

  function endOutage(): void {
    clearInterval(reminder);
    reminder = undefined;
    offlineNotice?.remove();
  }

  function close(): void {
    const old = socket;
    socket = undefined;
    clearTimeout(retry);
    stopWaiting();
    closeOutbox();
    if (!old) return;
    old.onclose = null;
    old.onmessage = null;
    // Closing a socket that is still connecting logs a warning.
    if (old.readyState === WebSocket.CONNECTING) old.onopen = () => old.close();
    else old.close();
  }

  function stop(): void {
    close();
    endOutage();
    setStatus("disconnected");
  }

  // A page in the back/forward cache must hold no socket.
  addEventListener("pagehide", ({ persisted }) => {
    if (!persisted && socket?.readyState === WebSocket.OPEN) socket.send('["bye"]');
    stop();
  });
  addEventListener("pageshow", ({ persisted }) => persisted && open());
  // On another network, even a socket that looks open is likely dead.
  addEventListener("online", () => (socket || reminder) && open());
  addEventListener("visibilitychange", () => reminder && !socket && !document.hidden && open());
  open();
}
