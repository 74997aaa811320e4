import WeftFoundation

/// A label at the start of a row, and a value at its end.
///
/// ```swift
/// LabeledContent("Total", value: total, format: .currency(code: "EUR"))
/// ```
public struct LabeledContent<Label: View, Content: View>: StandardView {
  private let label: Label
  private let content: Content

  /// Creates a row from any two views.
  public init(@ViewBuilder content: () -> Content, @ViewBuilder label: () -> Label) {
    self.label = label()
    self.content = content()
  }

  /// Creates a row with a title.
  public init(_ titleKey: LocalizedStringKey, @ViewBuilder content: () -> Content)
  where Label == Text {
    self.init(content: content) { Text(titleKey) }
  }

  /// A description list of one term.
  public var body: some View {
    dl {
      dt { label }
      dd { content }
    }
    .themed("weft-labeled weft-fill-x", by: .content)
  }
}

extension LabeledContent<Text, Text> {
  /// Creates a row that shows a string.
  public init(_ titleKey: LocalizedStringKey, value: some StringProtocol) {
    self.init(titleKey) { Text(value) }
  }

  /// Creates a row that shows a value in a format, for the visitor's locale and time zone.
  public init<Style: FormatStyle & Sendable>(
    _ titleKey: LocalizedStringKey, value: Style.FormatInput, format: Style
  )
  where Style.FormatInput: Equatable & Sendable, Style.FormatOutput == String {
    self.init(titleKey) { Text(value, format: format) }
  }
}
