extension View {
  /// Ties this view's identity to `key`: when it changes, state, tasks and nodes start afresh.
  @inlinable
  public func key(_ key: some Hashable) -> some View {
    KeyedView(content: self, key: key)
  }
}

@usableFromInline
struct KeyedView<Content: View, Key: Hashable>: PrimitiveView {
  @usableFromInline let content: Content
  @usableFromInline let key: Key

  @inlinable
  init(content: Content, key: Key) {
    self.content = content
    self.key = key
  }

  @inlinable
  static func write(_ view: Self, to writer: inout TreeWriter) {
    writer.list(.key, of: Content.self, keys: [view.key]) { Content.write(view.content, to: &$1) }
  }
}
