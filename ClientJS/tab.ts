// Which document this is, and which one its browser tab showed before.
// Where storage is blocked, there was none before, and the page never reloads itself.

export function randomID(): string {
  return crypto.getRandomValues(new Uint32Array(4)).join("-");
}

/** Returns this document's id and the one before. After `reloadOnce` they are the same. */
export function tabIDs(): string[] {
  const id = randomID();
  try {
    const { weftTab = "", weftReloaded } = sessionStorage;
    sessionStorage.weftTab = weftReloaded ? weftTab : id;
    return [sessionStorage.weftTab, weftTab];
  } catch {
    return [id, ""];
  }
}

/** Reloads, unless no page has been live since the last time. Returns whether it does. */
export function reloadOnce(id: string): boolean {
  try {
    if (sessionStorage.weftReloaded) return false;
    sessionStorage.weftTab = id;
    sessionStorage.weftReloaded = id;
    location.reload();
    return true;
  } catch {
    return false;
  }
}

export function noteLive(id: string): void {
  try {
    sessionStorage.weftReloaded = "";
    // A page that comes out of the back/forward cache is the tab's again.
    sessionStorage.weftTab = id;
  } catch {}
}
