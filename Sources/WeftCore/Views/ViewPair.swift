/// Two views in sequence, as ``ViewBuilder`` makes them.
public struct ViewPair<First: View, Second: View>: PrimitiveView {
  @usableFromInline let first: First
  @usableFromInline let second: Second

  @inlinable
  init(_ first: First, _ second: Second) {
    self.first = first
    self.second = second
  }

  /// Writes one view after the other.
  @inlinable
  public static func write(_ view: Self, to writer: inout TreeWriter) {
    First.write(view.first, to: &writer)
    Second.write(view.second, to: &writer)
  }
}
