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
