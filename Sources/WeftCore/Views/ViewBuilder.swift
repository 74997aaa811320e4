// Each step consumes its arguments. Otherwise it would copy all the elements that are nested in them.

/// Builds one view from several statements, with `if`, `if let` and `switch`.
@resultBuilder
public enum ViewBuilder {
  /// Passes a view through.
  @inlinable
  public static func buildExpression<Content: View>(_ content: consuming Content) -> Content {
    content
  }

  /// Exists to give a clear error.
  @available(
    *, unavailable,
    message: "this is not a view: put a value in a string, and call a tag, as in br()"
  )
  @_disfavoredOverload
  public static func buildExpression(_ value: Any) -> EmptyView { EmptyView() }

  /// Exists to give a clear error.
  @available(*, unavailable, message: "use ForEach, which gives each row an identity")
  public static func buildArray(_ rows: [some View]) -> EmptyView { EmptyView() }

  /// Builds an empty block.
  @inlinable
  public static func buildBlock() -> EmptyView { EmptyView() }

  /// Starts a block.
  @inlinable
  public static func buildPartialBlock<First: View>(first: consuming First) -> First { first }

  /// Adds a statement to a block. Pairs specialise across modules; parameter packs do not.
  @inlinable
  public static func buildPartialBlock<First: View, Second: View>(
    accumulated: consuming First, next: consuming Second
  ) -> ViewPair<First, Second> {
    ViewPair(accumulated, next)
  }

  /// Builds an `if` without an `else`.
  @inlinable
  public static func buildOptional<Content: View>(_ content: consuming Content?) -> Content? {
    content
  }

  /// Builds the first branch of an `if` or a `switch`.
  @inlinable
  public static func buildEither<First, Second>(first: consuming First) -> ConditionalView<
    First, Second
  > {
    .first(first)
  }

  /// Builds the second branch of an `if` or a `switch`.
  @inlinable
  public static func buildEither<First, Second>(second: consuming Second) -> ConditionalView<
    First, Second
  > {
    .second(second)
  }
}

/// A view that shows nothing.
public struct EmptyView: PrimitiveView, Sendable {
  /// Creates an empty view.
  @inlinable
  public init() {}

  /// Writes nothing.
  @inlinable
  public static func write(_ view: Self, to writer: inout TreeWriter) {}
}

/// Two views in sequence, as ``ViewBuilder`` makes them.
public struct ViewPair<First: View, Second: View>: PrimitiveView {
  /// The view that comes first.
  public let first: First
  /// The view that follows it.
  public let second: Second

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

/// Several views treated as one, with no element around them.
public struct Group<Content: View>: PrimitiveView {
  @usableFromInline let content: Content

  /// Groups `content`.
  @inlinable
  public init(@ViewBuilder content: () -> Content) {
    self.content = content()
  }

  /// Writes the content in place.
  @inlinable
  public static func write(_ view: Self, to writer: inout TreeWriter) {
    Content.write(view.content, to: &writer)
  }
}
