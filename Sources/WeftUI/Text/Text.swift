import WeftFoundation

/// Some text, with its line breaks. A literal is translated, if the app has a ``StringCatalog``.
/// Add texts to mix styles in one paragraph.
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

  /// The text's rank, if it is a heading.
  public private(set) var headingLevel: HeadingLevel?
  private var content: LocalizedStringKey
  /// The styles are listed outermost first, so that the modifier closest to the text counts.
  private var styles: [HTMLAttribute] = []
  /// The pieces of a sum of texts. A plain text has none.
  private var terms: [Text] = []

  /// The characters, without their styles and not translated.
  public var string: String { terms.isEmpty ? content.plain : terms.map(\.string).joined() }

  /// Creates a text that is translated. `comment` is for translators.
  public init(_ key: LocalizedStringKey, comment: StaticString? = nil) {
    content = key
  }

  /// Creates a text from a string that is no literal. It is not translated.
  @_disfavoredOverload
  public init(_ string: some StringProtocol) {
    content = LocalizedStringKey(verbatim: string)
  }

  /// Creates a text that is not translated.
  public init(verbatim string: String) {
    content = LocalizedStringKey(verbatim: string)
  }

  /// Shows a value in a format, for the visitor's locale and time zone.
  ///
  /// ```swift
  /// Text(total, format: .currency(code: "EUR"))
  /// ```
  public init<Style: FormatStyle & Sendable>(_ value: Style.FormatInput, format: Style)
  where Style.FormatInput: Equatable & Sendable, Style.FormatOutput == String {
    content = LocalizedStringKey(showing: FormattedText(value, style: format))
  }

  /// Shows a date in the visitor's locale and time zone. The browser keeps a relative one up to date.
  public init(_ date: Date, style: DateStyle) {
    content = LocalizedStringKey(showing: StyledDate(date: date, style: style))
  }

  /// Creates one of Weft's own texts.
  package init(own key: LocalizedStringKey) {
    content = .own(key)
  }

  /// One text after the other, each in its own style.
  public static func + (first: Text, second: Text) -> Text {
    var sum = Text(verbatim: "")
    sum.terms = first.styledTerms + second.styledTerms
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
  public var body: some View { Element(text: self) }

  func adding(_ outer: [HTMLAttribute]) -> Text {
    var text = self
    text.styles = outer + styles
    return text
  }

  private var styledTerms: [Text] { terms.isEmpty ? [self] : terms.map { $0.adding(styles) } }

  /// The stretches of the text that have one style each, without the text's own.
  private func runs(in environment: EnvironmentValues) -> [TextRun] {
    func styledRuns(of text: Text) -> [TextRun] {
      text.runs(in: environment).map { TextRun(string: $0.string, styles: text.styles + $0.styles) }
    }
    guard terms.isEmpty else { return terms.flatMap(styledRuns) }
    return content.pieces(in: environment).flatMap { string, source -> [TextRun] in
      if let text = source as? Text { return styledRuns(of: text) }
      return [
        TextRun(string: string, styles: (source as? StyledDate)?.attributes(in: environment) ?? [])
      ]
    }
  }

  private struct Element: PrimitiveView {
    let text: Text

    static func write(_ view: Self, to writer: inout TreeWriter) {
      let text = view.text
      let environment = writer.environment
      var runs =
        text.terms.isEmpty && !text.content.hasDeferredValues ? [] : text.runs(in: environment)
      let string = runs.isEmpty ? text.content.string(in: environment) : runs.map(\.string).joined()
      if text.terms.isEmpty, runs.allSatisfy(\.styles.isEmpty) { runs = [] }
      var layout: [HTMLAttribute] = []
      if let lines = environment.lineLimit {
        if runs.isEmpty { runs = [TextRun(string: string, styles: [])] }
        (runs, layout) = environment.truncationMode.cutting(runs, after: lines)
      }
      text.tag {
        runs.isEmpty ? string : ""
        sum(of: runs, layout).hiddenFromPaths()
      }
      .attributes(text.styles)
      .themed(hasLongWord(string) ? "weft-text weft-breaks" : "weft-text")
      .write(into: &writer)
    }

    /// The runs are in one element, so that a frame aligns them together.
    @ViewBuilder private static func sum(of runs: [TextRun], _ layout: [HTMLAttribute]) -> some View
    {
      if !runs.isEmpty {
        span {
          ForEach(runs.indices) { index in
            span { runs[index].string }.attributes(runs[index].styles)
          }
        }
        .attributes(layout)
      }
    }

    /// A word as long as a URL has to break to fit a phone. If every word could, a row would break
    /// its short labels before it wrapped its long ones.
    private static func hasLongWord(_ string: String) -> Bool {
      var length = 0
      return string.utf8.contains { byte in
        length = byte <= UInt8(ascii: " ") ? 0 : length + 1
        return length > 20
      }
    }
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
}

/// A stretch of a text that has one style.
struct TextRun {
  let string: String
  let styles: [HTMLAttribute]
}

extension Text: DeferredText {
  package func string(in environment: EnvironmentValues) -> String {
    terms.isEmpty
      ? content.string(in: environment) : terms.map { $0.string(in: environment) }.joined()
  }
}

extension LocalizedStringKey.StringInterpolation {
  /// Adds a text, which keeps its style.
  public mutating func appendInterpolation(_ text: Text) { append(text) }

  /// Adds a date, as ``Text/init(_:style:)`` shows it.
  public mutating func appendInterpolation(_ date: Date, style: Text.DateStyle) {
    append(StyledDate(date: date, style: style))
  }

  /// Exists to give a clear error.
  @available(*, unavailable, message: "put the image beside the text, in a Label or an HStack")
  public mutating func appendInterpolation(_ image: Image) {}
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
