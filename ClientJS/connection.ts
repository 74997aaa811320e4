// The socket, and the `data-weft` attribute that shows its state.

import { client, load } from "./extensions";
import { frameQueue, page } from "./frames";
import { isNoticeShown, showNotice } from "./notice";
import { closeOutbox, isAnswered, progress, type Transmit } from "./outbox";
import { hooks } from "./patch";
import { OUTDATED, PAGE_GONE, TRAPPED, VERSION } from "./protocol";
import { src } from "./script";

/** The `readyState` of a socket that is open. */
const OPEN = 1;
/** How long the page is offline before it says so, in milliseconds. */
const GRACE = 2000;
/** The retries of about five minutes, in which most outages end. */
const QUICK_RETRIES = 200;
/** A socket that takes longer than this to open is taken to be blocked. */
const OPENING_TIME = 3000;

/** What the client needs of a WebSocket, which the module `polling` also offers. */
export type Socket = Pick<WebSocket, "readyState" | "close"> & {
  send(message: string): void;
  onopen: (() => void) | null;
  onmessage: ((event: { data: string }) => void) | null;
  onclose: ((event: Closing) => void) | null;
};
export type Closing = Pick<CloseEvent, "code" | "reason">;

export function setStatus(status: "connecting" | "connected" | "disconnected"): void {
  document.documentElement.dataset.weft = status;
}

export function reportDisconnection(): void {
  showNotice("reload", "This page has lost its connection. Reload it to carry on.", true);
}

/**
 * Connects, and again whenever the socket closes, unless the server has `refused` for good.
 * `path` is the socket's, beside the script. `names` are those of the script, the document, and the document before.
 */
export function connect(
  path: string,
  token: string,
  digest: string,
  names: string[],
  refused: (event: Closing) => void,
  connected?: () => void,
): void {
  const url = new URL(path, src).href.replace(/^http/, "ws");
  let socket: Socket | undefined;
  /** Whether the server has yet to be heard over this socket, and to start or resume an epoch. */
  let isSilent = false;
  let isStarting = false;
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
  /** How often the tab has trapped in the last minute. */
  let traps = 0;

  function open(): void {
    close();
    const current = hooks.dial?.() ?? (new WebSocket(url) as unknown as Socket);
    socket = current;
    isSilent = true;
    isStarting = true;
    awaitAnswer(OPENING_TIME);
    const send: Transmit = (message, isAcknowledgement) => {
      if (current.readyState === OPEN) current.send(message);
      if (!isAcknowledgement) awaitAnswer();
    };
    const resync = (): void => {
      closeOutbox();
      attempts++;
      isStarting = true;
      send('["resync"]');
    };
    const receive = frameQueue({
      send,
      resync,
      isCurrent: () => socket === current,
      started() {
        failures = 0;
        isStarting = false;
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
      stopWaiting();
      const target = location.pathname + location.search;
      // A page that has been live is compared with its successor here, and not by the server.
      const seen = page.epoch ? "" : digest;
      const place = [...names, ++attempts, page.epoch, ...progress()];
      send(JSON.stringify(["hello", VERSION, token, target, page.isOurs, seen, ...place]));
    };
    current.onmessage = ({ data }) => {
      isSilent = false;
      stopWaiting();
      receive(data);
      // The message may be an older one, or no answer at all.
      if (isStarting || !isAnswered()) awaitAnswer();
    };
    current.onclose = (event) => {
      const { code } = event;
      if (code !== 1006) isSilent = false;
      if (code === TRAPPED) {
        client.trapNotice = showNotice("error", "Something went wrong. Please try again.");
        traps++;
        setTimeout(() => traps--, 60_000);
      }
      const isFinal = code === TRAPPED ? traps > 2 : code === PAGE_GONE || code === OUTDATED;
      if (!isFinal) return openLater();
      stop();
      refused(event);
    };
  }

  /**
   * Tries a socket once HTTP works. Firefox delays each socket after one that has failed, and a socket
   * that fails although HTTP works shows that the network blocks it.
   */
  function probe(): void {
    const timer = retry;
    const goOn = (isUp: boolean) => timer === retry && (isUp ? open() : openLater());
    fetch(new URL("poll", src), { method: "POST", signal: AbortSignal.timeout(GRACE) }).then(
      ({ ok }) => goOn(ok),
      // A request that hangs may have been given a connection that is dead.
      (error) => goOn(!(error instanceof TypeError)),
    );
  }

  function openLater(): void {
    if (socket && isSilent) load("polling").then(() => reminder && hooks.fallBack?.(url, open));
    close();
    setStatus("disconnected");
    // Another notice may take its place for a while.
    reminder ??= setInterval(() => {
      if (!isNoticeShown()) offlineNotice = showNotice("offline", "Reconnecting…", true);
    }, GRACE);
    // The wait is jittered, so that a restart does not bring every tab back at the same moment.
    const ceiling = Math.min(250 * 2 ** failures, failures++ < QUICK_RETRIES ? 2000 : 10_000);
    retry = setTimeout(probe, ceiling * (0.5 + Math.random() / 2));
  }

  // A link can die without a word. The server's pings find that out too, but scripts never see them.
  function awaitAnswer(time = patience): void {
    watchdog ??= setTimeout(() => {
      if (!isStarting && isAnswered()) return stopWaiting();
      // The link or the page may just be that slow.
      if (socket?.readyState === OPEN) patience = Math.min(patience * 2, 120_000);
      openLater();
    }, time);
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
    retry = undefined;
    stopWaiting();
    closeOutbox();
    if (!old) return;
    old.onclose = null;
    old.onmessage = null;
    // A browser opens no other socket to the server while this one is connecting.
    old.close();
  }

  function stop(): void {
    close();
    endOutage();
    setStatus("disconnected");
  }

  // A page in the back/forward cache must hold no socket.
  addEventListener("pagehide", ({ persisted }) => {
    if (!persisted && socket?.readyState === OPEN) socket.send('["bye"]');
    stop();
  });
  addEventListener("pageshow", ({ persisted }) => persisted && open());
  // On another network, even a socket that looks open is likely dead.
  addEventListener("online", () => (socket || reminder) && open());
  addEventListener("visibilitychange", () => reminder && !socket && !document.hidden && open());
  open();
}
