/// Some text, with its line breaks. Add texts to mix styles in one paragraph.
///
/// ```swift
/// Text("Due ") + Text("today").bold().foregroundStyle(.red)
/// ```
public struct Text: StandardView, Equatable, Sendable {
  /// The rank of a heading.
  public enum HeadingLevel: Int, Sendable {
    /// The page's title.
    case h1 = 1
    /// From a section down to the smallest subsection.
    case h2, h3, h4, h5, h6
  }

  private struct Run: Equatable {
    let string: String
    let styles: [HTMLAttribute]
  }

  /// The characters, without their styles.
  public let string: String
  /// The text's rank, if it is a heading.
  public private(set) var headingLevel: HeadingLevel?
  /// The styles are listed outermost first, so that the modifier closest to the text counts.
  private var styles: [HTMLAttribute] = []
  /// The pieces of a sum of texts. A plain text has none.
  private var runs: [Run] = []

  /// Creates a text.
  public init(_ string: some StringProtocol) {
    self.string = String(string)
  }

  /// One text after the other, each in its own style.
  public static func + (first: Text, second: Text) -> Text {
    var sum = Text(first.string + second.string)
    sum.runs = first.styledRuns + second.styledRuns
    sum.headingLevel = first.headingLevel ?? second.headingLevel
    return sum
  }

  /// Makes the text a heading, `h1` to `h6`, in a font to match unless it is given one.
  public func accessibilityHeading(_ level: HeadingLevel) -> Text {
    var text = self
    text.headingLevel = level
    return text
  }

  /// The text in a `span`, or in a heading.
  public var body: some View {
    tag(.class("weft-breaks", if: hasLongWord)) {
      runs.isEmpty ? string : ""
      sum.hiddenFromPaths()
    }
    .attributes(styles)
    .themed("weft-text")
  }

  /// The runs of a sum, in one element so that a frame aligns them together.
  @ViewBuilder private var sum: some View {
    if !runs.isEmpty {
      span {
        ForEach(runs.indices) { index in
          span { runs[index].string }.attributes(runs[index].styles)
        }
      }
    }
  }

  func adding(_ outer: [HTMLAttribute]) -> Text {
    var text = self
    text.styles = outer + styles
    return text
  }

  private var styledRuns: [Run] {
    runs.isEmpty
      ? [Run(string: string, styles: styles)]
      : runs.map { Run(string: $0.string, styles: styles + $0.styles) }
  }

  private var tag: HTMLTag {
    switch headingLevel {
    case nil: span
    case .h1: h1
    case .h2: h2
    case .h3: h3
    case .h4: h4
    case .h5: h5
    case .h6: h6
    }
  }

  /// A word as long as a URL has to break to fit a phone. If every word could, a row would break
  /// its short labels before it wrapped its long ones.
  private var hasLongWord: Bool {
    var length = 0
    return string.utf8.contains { byte in
      length = byte <= UInt8(ascii: " ") ? 0 : length + 1
      return length > 20
    }
  }
}

// These return a `Text`, so that the result can be added to another.
extension Text {
  /// Sets the font.
  public func font(_ font: Font) -> Text { adding(font.attributes) }

  /// Sets the weight, whatever the font.
  public func fontWeight(_ weight: Font.Weight) -> Text { adding(weight.attributes) }

  /// Makes the text bold.
  public func bold(_ isActive: Bool = true) -> Text {
    isActive ? fontWeight(.bold) : adding([.noStyle])
  }

  /// Makes the text italic.
  public func italic(_ isActive: Bool = true) -> Text {
    adding([.style("font-style", isActive ? "italic" : nil)])
  }

  /// Gives every digit the same width, so that a changing number holds still.
  public func monospacedDigit() -> Text { adding([.monospacedDigit]) }

  /// Draws a line under the text.
  public func underline(_ isActive: Bool = true) -> Text {
    adding([.class("weft-underline", if: isActive)])
  }

  /// Draws a line through the text.
  public func strikethrough(_ isActive: Bool = true) -> Text {
    adding([.class("weft-strike", if: isActive)])
  }

  /// Sets the colour.
  public func foregroundStyle(_ color: Color) -> Text { adding([.style("color", color.css)]) }
}

extension HTMLAttribute {
  static let monospacedDigit = style("font-variant-numeric", "tabular-nums")
}
