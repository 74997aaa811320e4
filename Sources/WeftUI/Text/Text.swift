import WeftCore
import WeftHTML

/// Some text.
public struct Text: StandardView, Equatable {
  /// The characters, without their styles.
  public let string: String

  /// Creates a text.
  public init(_ string: some StringProtocol) {
    self.string = String(string)
  }

  /// The text in a `span`.
  public var body: some View {
    span { string }.themed("weft-text")
  }
}
