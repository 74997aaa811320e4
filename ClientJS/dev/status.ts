// What `weft-cli dev` tells a tab. `DevState.Status` is the other side.

export interface Problem {
  id: string;
  title: string;
  output: string;
  /** Whether the app has got over it, so that it is no news to a page that loads later. */
  isPast: boolean;
}

export interface Status {
  /** This names the app's process, and is empty while there is none. */
  run: string;
  /** How often stylesheets have changed. */
  styles: number;
  isBuilding: boolean;
  problem?: Problem;
}

const RETRY_DELAY = 1000;

/** Reports the status now and after each change, also once the tool has been started again. */
export function followStatus(url: string, changed: (status: Status) => void): void {
  const socket = new WebSocket(url);
  socket.onmessage = ({ data }) => changed(JSON.parse(data));
  socket.onclose = () => setTimeout(() => followStatus(url, changed), RETRY_DELAY);
}
