// Carries over what the browser keeps for elements beside their markup.

import type { Client } from "../../extensions";

type Successor = (old: Element) => Element | undefined;

/**
 * Takes note of what is open, playing, resized and selected, while the old page is still there.
 * Call the result once the new one is, with what finds an old element's successor.
 */
export function noteState(client: Client, elements: Element[]): (successorOf: Successor) => void {
  const notes = elements.flatMap((element) => {
    const restore = noteElement(client, element);
    return restore ? [[element, restore] as const] : [];
  });
  const restoreSelection = noteSelection();
  // A frame that leaves the document for a moment loads again.
  const frames = elements.filter((element) => element instanceof HTMLIFrameElement);
  const shelter = frames.length ? document.createElement("div") : undefined;
  if (shelter && hasMoveBefore(shelter)) {
    shelter.hidden = true;
    document.documentElement.append(shelter);
    for (const frame of frames) client.mover.move(shelter, frame, null);
  }

  return (successorOf) => {
    for (const [old, restore] of notes) {
      const element = successorOf(old);
      if (element?.localName === old.localName) restore(element as never);
    }
    restoreSelection(successorOf);
    shelter?.remove();
  };
}

function noteElement(client: Client, old: Element): ((element: never) => void) | undefined {
  if (old instanceof HTMLDetailsElement) {
    return (details: HTMLDetailsElement) => {
      details.open = old.open;
    };
  }
  // A dialog that has a binding follows that.
  if (old.matches("dialog[open]:not([data-weft-dialog])")) {
    const isModal = old.matches(":modal");
    return (dialog: HTMLDialogElement) => dialog.open || dialog[isModal ? "showModal" : "show"]();
  }
  if (old.matches(":popover-open:not([data-weft-layer])")) {
    return (popover: HTMLElement) => popover.popover && popover.togglePopover(true);
  }
  if (old instanceof HTMLMediaElement) {
    const { currentTime, paused, muted, volume, playbackRate } = old;
    return (player: HTMLMediaElement) => {
      if (!player.isEqualNode(old)) return;
      Object.assign(player, { currentTime, muted, volume, playbackRate });
      // The browser may refuse to play without a click.
      if (paused) player.pause();
      else player.play().catch(() => {});
    };
  }
  if (old instanceof HTMLIFrameElement) {
    return (frame: HTMLIFrameElement) => {
      const entry = client.entryOf(frame);
      if (!entry || !old.isConnected || !frame.isEqualNode(old)) return;
      client.mover.move(frame.parentNode as Node, old, frame);
      frame.remove();
      client.tie(entry, old);
    };
  }
  if (old instanceof HTMLInputElement && (old.files?.length || old.indeterminate)) {
    const { files, indeterminate } = old;
    return (field: HTMLInputElement) => Object.assign(field, { files, indeterminate });
  }
  // Dragging a corner writes these.
  const { width, height } = (old as HTMLElement).style ?? {};
  if ((width || height) && getComputedStyle(old).resize !== "none") {
    return (box: HTMLElement) => Object.assign(box.style, { width, height });
  }
  return undefined;
}

function noteSelection(): (successorOf: Successor) => void {
  const selection = getSelection();
  const { anchorNode, anchorOffset = 0, focusNode, focusOffset = 0 } = selection ?? {};
  const [start, end] = [anchorNode, focusNode].map((node) => {
    const parent = node?.parentElement;
    const index = parent ? [...parent.childNodes].indexOf(node as ChildNode) : -1;
    return (successorOf: Successor) => {
      const found = parent && successorOf(parent)?.childNodes[index];
      return node instanceof Text && found?.nodeValue === node.nodeValue ? found : undefined;
    };
  });
  return (successorOf) => {
    const [from, to] = [start?.(successorOf), end?.(successorOf)];
    if (from && to) selection?.setBaseAndExtent(from, anchorOffset, to, focusOffset);
  };
}

function hasMoveBefore(node: Node): boolean {
  return "moveBefore" in node;
}
