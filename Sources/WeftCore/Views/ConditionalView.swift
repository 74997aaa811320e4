/// One of two views, as ``ViewBuilder`` makes it. Each branch has an identity of its own.
@frozen
public enum ConditionalView<First: View, Second: View>: PrimitiveView {
  /// The `if` branch.
  case first(First)
  /// The `else` branch.
  case second(Second)

  /// Writes the current branch.
  @inlinable
  public static func write(_ view: Self, to writer: inout TreeWriter) {
    switch view {
    case .first(let content):
      writer.list(.condition, of: First.self, keys: [true]) { First.write(content, to: &$1) }
    case .second(let content):
      writer.list(.condition, of: Second.self, keys: [false]) { Second.write(content, to: &$1) }
    }
  }
}

extension Optional: View, PrimitiveView where Wrapped: View {
  /// An optional view has no body.
  public typealias Body = Never

  /// Writes the wrapped view, if there is one.
  @inlinable
  public static func write(_ view: Self, to writer: inout TreeWriter) {
    guard let view else { return writer.noBranch() }
    writer.list(.condition, of: Wrapped.self, keys: [true]) { Wrapped.write(view, to: &$1) }
  }
}
