/// Turns cmark-gfm's nodes into the elements that its own HTML would have, less what is unsafe.
struct NodeBuilder {
  /// Whatever is nested deeper than this shows as plain text.
  static let deepest = 32
  private static let longestTitle = 500

  let images: MarkdownImages
  private var depth = 0
  private var isInLink = false

  init(images: MarkdownImages) {
    self.images = images
  }

  /// Returns the element for a block at the top of the text. It runs in its own text's direction.
  func block(for node: SyntaxNode) -> MarkdownNode {
    var block = element(for: node)
    block.attributes.append(.attribute("dir", block.name == "pre" ? "ltr" : "auto"))
    return block
  }

  private func element(for node: SyntaxNode) -> MarkdownNode {
    switch node.kind {
    case "heading": MarkdownNode("h\(node.headingLevel)", children: content(of: node))
    case "block_quote": MarkdownNode("blockquote", children: content(of: node))
    case "thematic_break": MarkdownNode("hr")
    case "list": list(node)
    case "table": table(node)
    case "code_block": codeBlock(node)
    case "html_block": MarkdownNode("p", [.class("weft-markdown-raw")], children: lines(of: node))
    case "linebreak": MarkdownNode("br")
    case "code": MarkdownNode("code", children: [MarkdownNode(text: node.literal)])
    case "emph": MarkdownNode("em", children: content(of: node))
    case "strong": MarkdownNode("strong", children: content(of: node))
    case "strikethrough": MarkdownNode("del", children: content(of: node))
    case "link": link(node) { $0.content(of: node) }
    case "image": image(node)
    default: MarkdownNode("p", children: content(of: node))
    }
  }

  /// Returns what is in `node`. The paragraphs of a tight list's item have no elements.
  private func content(of node: SyntaxNode, isTight: Bool = false) -> [MarkdownNode] {
    guard depth < Self.deepest else { return [MarkdownNode(text: node.plainText)] }
    var inner = self
    inner.depth += 1
    var nodes: [MarkdownNode] = []
    var text = ""
    for child in node.children {
      let kind = child.kind
      if kind == "text" || kind == "html_inline" || kind == "softbreak" {
        text += kind == "softbreak" ? "\n" : child.literal
        continue
      }
      nodes += MarkdownNode.pieces(of: text)
      text = ""
      // HTML allows no link in a link.
      let isUnwrapped = isTight && kind == "paragraph" || isInLink && kind == "link"
      nodes += isUnwrapped ? inner.content(of: child) : [inner.element(for: child)]
    }
    return nodes + MarkdownNode.pieces(of: text)
  }

  /// Returns a block's text without its last line end, so that it grows only at its end.
  private func lines(of node: SyntaxNode) -> [MarkdownNode] {
    var text = node.literal
    if text.utf8.last == 0x0A { text.unicodeScalars.removeLast() }
    // A closing fence is code until it is whole. In a node of its own, it goes at little cost.
    let lastLine = text.utf8.lastIndex(of: 0x0A) ?? text.startIndex
    let mayBeFence = text.utf8[lastLine...].allSatisfy(" \n`~".utf8.contains)
    let end = mayBeFence ? lastLine : text.endIndex
    return [text.utf8[..<end], text.utf8[end...]].filter { !$0.isEmpty }
      .map { MarkdownNode(text: String(decoding: $0, as: UTF8.self)) }
  }

  private func codeBlock(_ node: SyntaxNode) -> MarkdownNode {
    let language = node.fenceInfo.prefix { !$0.isWhitespace }
    let code = MarkdownNode(
      "code", [.class("language-\(language)", if: !language.isEmpty)], children: lines(of: node))
    // A box that scrolls has to be within reach of the keyboard.
    return MarkdownNode("pre", [.tabindex(0)], children: [code])
  }

  private func list(_ node: SyntaxNode) -> MarkdownNode {
    let items = node.children.map { item in
      let isTask = item.kind == "tasklist"
      return MarkdownNode(
        "li", [.class("weft-markdown-task", if: isTask)],
        children: (isTask ? [checkbox(isChecked: item.isChecked)] : [])
          + content(of: item, isTight: node.isTightList))
    }
    guard let start = node.listStart else { return MarkdownNode("ul", children: items) }
    return MarkdownNode("ol", [.attribute("start", start == 1 ? nil : "\(start)")], children: items)
  }

  private func checkbox(isChecked: Bool) -> MarkdownNode {
    MarkdownNode("input", [.type(.checkbox), .checked(isChecked), .disabled()])
  }

  private func table(_ node: SyntaxNode) -> MarkdownNode {
    let alignments = node.alignments
    let rows = node.children.enumerated().map { number, row in
      let cells = zip(row.children, alignments).map { cell, alignment in
        MarkdownNode(
          number == 0 ? "th" : "td", [.attribute("align", alignment)], children: content(of: cell))
      }
      return MarkdownNode("tr", children: cells)
    }
    var parts = [MarkdownNode("thead", children: Array(rows.prefix(1)))]
    if rows.count > 1 { parts.append(MarkdownNode("tbody", children: Array(rows.dropFirst()))) }
    return MarkdownNode("table", [.tabindex(0)], children: parts)
  }

  /// Returns a link to the address of `node`. If that is not safe, the link leads nowhere.
  private func link(_ node: SyntaxNode, label: (NodeBuilder) -> [MarkdownNode]) -> MarkdownNode {
    let url = SafeURL(node.url)
    var inner = self
    inner.isInLink = true
    let attributes: [HTMLAttribute] = [
      .attribute("href", url?.text), title(of: node),
      .attribute("rel", url?.isLocal == false ? "nofollow noreferrer" : nil),
    ]
    return MarkdownNode("a", attributes, children: label(inner))
  }

  private func image(_ node: SyntaxNode) -> MarkdownNode {
    let description = node.plainText
    guard let url = SafeURL(node.url), images.allows(url) else {
      let label = MarkdownNode(
        text: description.isEmpty ? String(node.url.prefix(Self.longestTitle)) : description)
      return isInLink ? label : link(node) { _ in [label] }
    }
    // An image starts to load when it gets its source, so that comes last.
    let attributes: [HTMLAttribute] = [
      .attribute("loading", "lazy"), .attribute("referrerpolicy", "no-referrer"),
      .alt(description), title(of: node), .src(url.text),
    ]
    return MarkdownNode("img", attributes)
  }

  private func title(of node: SyntaxNode) -> HTMLAttribute {
    let title = node.title.prefix(Self.longestTitle)
    return .attribute("title", title.isEmpty ? nil : String(title))
  }
}
