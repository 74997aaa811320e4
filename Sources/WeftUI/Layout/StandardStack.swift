import WeftCore
import WeftHTML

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
  func aligningChildren(across dimensions: String...) -> some View {
    styled(Styling(.element, [], claims: Set(dimensions)))
  }
}

extension HTMLAttribute {
  /// Not a class, because a modifier has to be able to replace it.
  static func axis(_ axis: Axis) -> Self { .data("axis", axis == .horizontal ? "x" : "y") }
}
