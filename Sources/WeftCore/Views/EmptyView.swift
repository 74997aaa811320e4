/// A view that shows nothing.
public struct EmptyView: PrimitiveView, Sendable {
  /// Creates an empty view.
  @inlinable
  public init() {}

  /// Writes nothing.
  @inlinable
  public static func write(_ view: Self, to writer: inout TreeWriter) {}
}
