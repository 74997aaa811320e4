import CWeftCMark
import Foundation

@testable import WeftMarkdown

/// Brings cmark-gfm's HTML and the view's to one spelling, so that equal trees are equal strings.
enum ReferenceHTML {
  private static let blocks: Set<Substring> = [
    "p", "h1", "h2", "h3", "h4", "h5", "h6", "blockquote", "ul", "ol", "li", "hr", "br", "pre",
    "table", "thead", "tbody", "tr", "th", "td", "input",
  ]
  /// The attributes that the view adds for browsers and screen readers.
  private static let additions: Set<Substring> = [
    "dir", "tabindex", "rel", "aria-label", "loading", "referrerpolicy",
  ]

  /// Returns what cmark-gfm's own renderer makes of the whole text.
  static func expected(for text: String) -> [String] {
    var text = text
    let tree = text.withUTF8(SyntaxTree.init)
    defer { withExtendedLifetime(tree) {} }
    applyDocumentedDifferences(to: tree.root)
    guard let html = cmark_render_html(tree.root.pointer, CMARK_OPT_DEFAULT, nil) else { return [] }
    defer { free(html) }
    // The view leaves out the line end after the last line of code.
    return tokens(of: String(cString: html).replacing("\n</code></pre>", with: "</code></pre>"))
  }

  /// Returns the tags, with their attributes sorted, and the texts between them.
  static func tokens(of html: String) -> [String] {
    var tokens: [String] = []
    var followsBlock = true
    var isInCode = false
    for part in html.components(separatedBy: "<").enumerated() {
      let halves = part.element.components(separatedBy: ">")
      guard part.offset > 0 else {
        tokens.append(decoded(part.element))
        continue
      }
      let tag = halves[0]
      let name = tag.drop { $0 == "/" }.prefix { $0 != " " }
      followsBlock = blocks.contains(name)
      // cmark-gfm puts line ends around blocks, which are no part of the content.
      if followsBlock, !isInCode, let text = tokens.popLast() {
        tokens.append(String(text.reversed().drop { $0 == "\n" || $0 == " " }.reversed()))
      }
      if name == "pre" { isInCode = tag.first != "/" }
      let attributes = tag.matches(of: /([a-z-]+)="([^"]*)"/)
        .filter { !additions.contains($0.1) && !$0.2.hasPrefix("weft-") }
        .map { "\($0.1)=\(decoded(String($0.2)))" }
      tokens.append("<\(tag.first == "/" ? "/" : "")\(name) \(attributes.sorted())>")
      let text = decoded(halves.dropFirst().joined(separator: ">"))
      tokens.append(followsBlock ? String(text.drop { $0 == "\n" || $0 == " " }) : text)
    }
    return tokens.filter { !$0.isEmpty }
  }

  private static func decoded(_ text: String) -> String {
    [("&lt;", "<"), ("&gt;", ">"), ("&quot;", "\""), ("&#x27;", "'"), ("&amp;", "&")]
      .reduce(text) { $0.replacingOccurrences(of: $1.0, with: $1.1) }
  }

  /// Makes raw HTML text, and takes links out of links.
  private static func applyDocumentedDifferences(to node: SyntaxNode, isInLink: Bool = false) {
    let kind = node.kind
    for child in node.children {
      applyDocumentedDifferences(to: child, isInLink: isInLink || kind == "link")
    }
    if kind == "link", isInLink {
      for child in node.children { cmark_node_insert_before(node.pointer, child.pointer) }
      cmark_node_free(node.pointer)
    } else if kind.hasPrefix("html") {
      var replacement = cmark_node_new(CMARK_NODE_TEXT)
      cmark_node_set_literal(replacement, node.literal)
      if kind == "html_block" {
        // Unlike a paragraph, this keeps its tags in a tight list.
        let block = cmark_node_new(CMARK_NODE_CUSTOM_BLOCK)
        cmark_node_set_on_enter(block, "<p>")
        cmark_node_set_on_exit(block, "</p>")
        cmark_node_append_child(block, replacement)
        replacement = block
      }
      cmark_node_replace(node.pointer, replacement)
      cmark_node_free(node.pointer)
    }
  }
}
