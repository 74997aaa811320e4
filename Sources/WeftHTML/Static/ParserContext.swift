/// How an HTML parser reads the children of an element. Names are lower case.
package struct ParserContext {
  private enum Mode {
    case html, svg, math
    /// Inside these two, entities mean nothing and only an end tag counts.
    case script, style
  }

  /// The content of a document's head or body.
  package static let html = ParserContext(mode: .html, isUncertain: false)
  /// The context of markup that may go into any element.
  static let unknown = ParserContext(mode: .html, isUncertain: true)

  private static let voidElements: Set = [
    "area", "base", "br", "col", "embed", "hr", "img", "input", "link", "meta", "source", "track",
    "wbr",
  ]

  private var mode: Mode
  /// Whether a parser might not take a `script` or a `style` here for raw text, but read tags in it.
  private var isUncertain: Bool

  package func inside(_ name: String) -> ParserContext {
    var inner = self
    switch (mode, name) {
    case (.html, "script"): inner.mode = .script
    case (.html, "style"): inner.mode = .style
    case (.html, "svg"):
      inner.mode = .svg
      inner.isUncertain = true
    case (.html, "math"):
      inner.mode = .math
      inner.isUncertain = true
    case (.html, "select"), (.html, "frameset"): inner.isUncertain = true
    case (.svg, "foreignobject"), (.svg, "desc"), (.svg, "title"): inner.mode = .html
    case (.math, "mi"), (.math, "mo"), (.math, "mn"), (.math, "ms"), (.math, "mtext"):
      inner.mode = .html
    default: break
    }
    return inner
  }

  /// Returns false if an element with this name is like a `div` in every context.
  static func isSpecial(_ name: String) -> Bool {
    html.isVoid(name) || html.dropsLeadingNewline(in: name)
      || [Mode.html, .svg, .math].contains { mode in
        let inner = ParserContext(mode: mode, isUncertain: false).inside(name)
        return inner.mode != mode || inner.isUncertain
      }
  }

  /// Whether there can be no elements here. The end tag of one could end the raw text early.
  package var isRaw: Bool { mode == .script || mode == .style }

  package func isVoid(_ name: String) -> Bool {
    mode == .html && Self.voidElements.contains(name)
  }

  package func dropsLeadingNewline(in name: String) -> Bool {
    mode == .html && (name == "pre" || name == "textarea" || name == "listing")
  }

  /// Returns the text of a script or a style sheet with the language's own escape for `<`, so that
  /// it cannot end its element or open a comment. Returns nil in any other element.
  package func rawText(_ text: String) -> String? {
    guard isRaw else { return nil }
    // A `<` at the very end could pair up with the start of the next text node.
    let opener = isUncertain ? #/<(?=[\/!?A-Za-z]|$)/# : #/<(?=[\/!]|$)/#
    return text.replacing(
      opener.matchingSemantics(.unicodeScalar), with: mode == .script ? "\\u003c" : "\\3c "
    )
    .replacing(#/\r\n?/#.matchingSemantics(.unicodeScalar), with: "\n")
  }
}
