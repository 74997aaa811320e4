// Changes an SVG path by an edit, which keeps stretches of a path on the page and adds text between them.

import type { Client } from "../extensions";
import { ATTRIBUTE, EDIT_PATH } from "../protocol";

export default function start({ lookUp, operations }: Client): void {
  operations[EDIT_PATH] = ([id, source, ...pieces]: [number, number, ...(string | number)[]]) => {
    const old = (lookUp(source).node as Element).getAttribute("d") ?? "";
    let path = "";
    for (let piece = pieces.shift(); piece !== undefined; piece = pieces.shift()) {
      path += typeof piece === "string" ? piece : old.slice(piece, piece + Number(pieces.shift()));
    }
    operations[ATTRIBUTE]?.([id, "d", path] as never);
  };
}
