/// A link to a page of this app or of another site.
public struct Link<Label: View>: StandardView {
  /// The path or URL that it leads to.
  public let destination: String
  private let label: Label

  /// Creates a link around any view.
  public init(destination: String, @ViewBuilder label: () -> Label) {
    self.destination = destination
    self.label = label()
  }

  /// An `a`. With a `buttonStyle`, it looks like such a button.
  public var body: some View {
    EnvironmentReader { environment in
      let style = environment.buttonStyle
      let isText = Label.self == String.self
      let asLink = isText ? "weft-link" : "weft-link weft-flex weft-stack"
      let isLink = style == .automatic
      return a(.href(destination), .class("weft-underline", if: isText && isLink)) { label }
        .themed(
          isLink ? asLink : "weft-flex weft-button \(style.className(for: nil))",
          layer: isLink ? .element : .paint)
    }
  }
}

extension Link<String> {
  /// Creates an underlined link.
  public init(_ title: some StringProtocol, destination: String) {
    self.init(destination: destination) { String(title) }
  }
}
