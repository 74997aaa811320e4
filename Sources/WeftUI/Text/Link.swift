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

  /// An `a`.
  public var body: some View {
    a(.href(destination), .class("weft-underline", if: Label.self == String.self)) { label }
      .themed(Label.self == String.self ? "weft-link" : "weft-link weft-flex weft-stack")
  }
}

extension Link<String> {
  /// Creates an underlined link.
  public init(_ title: some StringProtocol, destination: String) {
    self.init(destination: destination) { String(title) }
  }
}
