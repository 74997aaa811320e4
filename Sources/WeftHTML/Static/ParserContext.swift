/// How an HTML parser reads the children of an element. Names are lower case.
package enum ParserContext {
  case html, svg, math
  /// Inside these two, entities mean nothing and only an end tag counts.
  case script, style

  private static let voidElements: Set = [
    "area", "base", "br", "col", "embed", "hr", "img", "input", "link", "meta", "source", "track",
    "wbr",
  ]

  package func inside(_ name: String) -> ParserContext {
    switch (self, name) {
    case (.html, "svg"): .svg
    case (.html, "math"): .math
    case (.html, "script"): .script
    case (.html, "style"): .style
    case (.svg, "foreignobject"), (.svg, "desc"), (.svg, "title"): .html
    case (.math, "mi"), (.math, "mo"), (.math, "mn"), (.math, "ms"), (.math, "mtext"): .html
    default: self
    }
  }

  func isVoid(_ name: String) -> Bool {
    self == .html && Self.voidElements.contains(name)
  }

  func dropsLeadingNewline(in name: String) -> Bool {
    self == .html && (name == "pre" || name == "textarea")
  }

  /// For a script or a style sheet, `text` in a form that cannot end its element or open a
  /// comment, by the language's own escape for `<`. Otherwise nil.
  package func rawText(_ text: String) -> String? {
    guard self == .script || self == .style else { return nil }
    // A `<` at the very end could pair up with the start of the next text node.
    return text.replacing(
      #/<(?=[\/!]|$)/#.matchingSemantics(.unicodeScalar),
      with: self == .script ? "\\u003c" : "\\3c "
    )
    .replacing(#/\r\n?/#.matchingSemantics(.unicodeScalar), with: "\n")
  }
}
