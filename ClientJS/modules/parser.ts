// Does for a patch what the HTML parser does for a page, where making elements does not.

import type { Client } from "../extensions";
import { ATTRIBUTE, MARKUP, MOUNT, REMOVE, TEXT } from "../protocol";
import { readField } from "../values";

export default function start(client: Client): void {
  const { operations, lookUp, entryOf } = client;
  /** The players that this frame has changed, each with the sources that it had. */
  const players = new Map<HTMLMediaElement, string>();
  /** The editable elements whose new text waits until the server has seen all of their edits. */
  const editors = new Map<Element, [id: number, text: string]>();

  function prepare(root: ParentNode): void {
    for (const holder of root.querySelectorAll(`[${MARKUP}]`)) prepareMarkup(holder);
    for (const element of root.querySelectorAll("noscript,video,audio,template[shadowrootmode]")) {
      if (element instanceof HTMLMediaElement) element.muted = element.defaultMuted;
      else if (element instanceof HTMLTemplateElement) attachShadow(element);
      else if (element.firstElementChild) deactivate(element);
    }
  }

  /** With scripts on, the content of a `noscript` is one text. */
  function deactivate(element: Element): void {
    const markup = element.innerHTML;
    const box = element.ownerDocument.createDocumentFragment();
    box.append(...element.childNodes);
    element.textContent = markup;
    const entry = entryOf(element);
    if (entry) entry.box = box;
  }

  /** An empty text keeps the place of the template, which the parser would leave out. */
  function attachShadow(template: HTMLTemplateElement): void {
    const entry = entryOf(template);
    const host = (template.parentElement ?? entry?.parent?.node) as Element;
    const has = (name: string) => template.hasAttribute(`shadowroot${name}`);
    let root: ShadowRoot;
    try {
      const mode = template.getAttribute("shadowrootmode") as ShadowRootMode;
      root = host.shadowRoot ?? host.attachShadow({ mode, delegatesFocus: has("delegatesfocus") });
    } catch {
      // The parser leaves it a plain template too, if its parent can have no shadow root.
      return;
    }
    prepare(template.content);
    root.replaceChildren(template.content);
    const place = new Text();
    template.replaceWith(place);
    if (entry) Object.assign(client.tie(entry, place), { box: root, text: "" });
  }

  /** The scripts of `innerHTML` never run, and new ones do. */
  function prepareMarkup(holder: Element): void {
    for (const old of holder.querySelectorAll("script")) {
      const script = Object.assign(document.createElement("script"), { async: false });
      for (const { name, value } of old.attributes) script.setAttribute(name, value);
      script.text = old.text;
      old.replaceWith(script);
    }
  }

  const sourcesOf = (player: Element): string =>
    `${[...player.querySelectorAll("source")].map((source) => source.outerHTML)}`;

  function willChange(node: Node | undefined): void {
    if (node instanceof HTMLMediaElement && !players.has(node)) players.set(node, sourcesOf(node));
  }

  const {
    [TEXT]: setText,
    [ATTRIBUTE]: setAttribute,
    [MOUNT]: mount,
    [REMOVE]: remove,
  } = operations;
  operations[ATTRIBUTE] = (operands: [number, string]) => {
    const [id, name] = operands;
    const { node, parent } = lookUp(id);
    willChange(parent?.node);
    setAttribute?.(operands as never);
    if (name === "muted" && node instanceof HTMLMediaElement) node.muted = node.defaultMuted;
    if (name !== MARKUP) return;
    prepareMarkup(node as Element);
    prepare(node as Element);
  };
  operations[MOUNT] = (operands: [number]) => {
    willChange(lookUp(operands[0]).node);
    mount?.(operands as never);
  };
  operations[REMOVE] = (operands: [number]) => {
    willChange(lookUp(operands[0]).parent?.node);
    remove?.(operands as never);
  };
  // An echo of what is being typed would move the caret, and undo what has been typed since.
  operations[TEXT] = (operands: [number, string]) => {
    const entry = lookUp(operands[0]);
    const editor = entry.parent?.node as HTMLElement;
    if (!editor.isContentEditable || !client.edited.has(editor))
      return setText?.(operands as never);
    entry.text = operands[1];
    editors.set(editor, operands);
  };

  client.afterFrame.push(() => {
    for (const [player, before] of players) if (sourcesOf(player) !== before) player.load();
    players.clear();
    for (const [editor, operands] of editors) {
      if (client.hasUnseenEdit(editor)) continue;
      editors.delete(editor);
      const isShown = readField(editor)[0] === operands[1];
      if (!isShown && entryOf(editor)) setText?.(operands as never);
    }
  });
  client.hooks.beforeMount = prepare;
}
