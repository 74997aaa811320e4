/// What a renderer can read of an ``HStack``, a ``VStack`` or a ``ZStack``, whatever it holds.
public protocol StandardStack: StandardView {
  /// The direction in which the children follow each other, or nil if they overlap.
  var axis: Axis? { get }
  /// The pixels between children, or nil for the theme's spacing.
  var spacing: Double? { get }
  /// The children.
  var content: AnyView { get }
}

extension View {
  /// Makes a frame of these dimensions wrap this stack, since the frame places the children as one
  /// block and the stack places each within the block.
  func aligningChildren(across dimensions: Styling.Claims) -> some View {
    styled(Styling(.element, [], claims: dimensions))
  }
}

extension HTMLAttribute {
  /// Sets a stack's axis with a style instead of a class, so that a modifier can replace it.
  static func axis(_ axis: Axis) -> Self { .data("axis", axis == .horizontal ? "x" : "y") }
}

/// A direction on the page.
public enum Axis: Sendable {
  /// Along a line of text.
  case horizontal
  /// Down the page.
  case vertical

  /// One direction or both.
  public struct Set: OptionSet, Codable, Sendable {
    /// One bit for each direction.
    public let rawValue: Int

    /// Creates a set from its bits.
    public init(rawValue: Int) {
      self.rawValue = rawValue
    }

    /// Along a line of text.
    public static let horizontal = Self(rawValue: 1)
    /// Down the page.
    public static let vertical = Self(rawValue: 2)
  }
}
