// Reaches the tab by HTTP requests while the network lets no WebSocket through.

import type { Client } from "../extensions";
import { PolledSocket } from "./polling/socket";

/** The pause before each trial of a WebSocket doubles, between these milliseconds. */
const FIRST_PAUSE = 2000;
const LONGEST_PAUSE = 30_000;
const TRIAL_TIME = 10_000;
/** The server closes with this code when it gets a message that makes no sense. */
const POLICY_VIOLATION = 1008;

export default function start(client: Client): void {
  const { hooks } = client;
  let pause = FIRST_PAUSE;
  /** Whether to use a WebSocket for the next connection. */
  let triesSocket = false;

  addEventListener(
    "online",
    () => {
      pause = FIRST_PAUSE;
      triesSocket = true;
    },
    true,
  );

  /** Calls `back` once messages pass both ways over a WebSocket, unless `polled` has closed by then. */
  function awaitSockets(url: string, polled: PolledSocket, back: () => void): void {
    setTimeout(() => {
      if (polled.isClosed) return;
      pause = Math.min(pause * 2, LONGEST_PAUSE);
      const trial = new WebSocket(url);
      setTimeout(() => trial.close(), TRIAL_TIME);
      trial.onopen = () => trial.send("[]");
      trial.onclose = ({ code }) =>
        code === POLICY_VIOLATION ? whenQuiet(polled, back) : awaitSockets(url, polled, back);
    }, pause);
  }

  /** An action that requires a connection would be refused if it were on its way at the change. */
  function whenQuiet(polled: PolledSocket, act: () => void): void {
    if (polled.isClosed) return;
    if (client.outstanding().some(({ isGuarded }) => isGuarded))
      setTimeout(whenQuiet, 100, polled, act);
    else act();
  }

  hooks.fallBack = (url, reconnect) => {
    // Polls are what has failed, and the client tries again in its own time.
    if (hooks.dial && !triesSocket) return;
    triesSocket = false;
    hooks.dial = () => {
      if (triesSocket) return undefined;
      const polled = new PolledSocket(
        new URL(`poll${new URL(url).search}`, client.src),
        +client.limit,
        (lastEvent) => client.resumeOutbox(undefined, lastEvent),
      );
      awaitSockets(url, polled, () => {
        triesSocket = true;
        reconnect();
      });
      return polled;
    };
    reconnect();
  };
}
