/// A view of any type. Its state starts afresh when the wrapped type changes.
public struct AnyView: PrimitiveView {
  let type: any View.Type
  let content: (Int, inout TreeWriter) -> Void

  /// Erases the type of `view`.
  @inlinable
  public init<Content: View>(_ view: Content) {
    self.init(type: Content.self) { Content.write(view, to: &$1) }
  }

  @usableFromInline
  init(type: any View.Type, content: @escaping (Int, inout TreeWriter) -> Void) {
    self.type = type
    self.content = content
  }

  /// Writes the wrapped view, keyed by its type.
  public static func write(_ view: Self, to writer: inout TreeWriter) {
    view.write(as: .anyView, to: &writer)
  }

  /// Writes the wrapped view, which starts afresh when `key` changes. The key is in no stable path.
  package func write(keyedBy key: some Hashable, to writer: inout TreeWriter) {
    writer.list(.modified, of: type, keys: [key], item: content)
  }

  /// Writes the wrapped view with no list around it. Its type must be the same at every render.
  package func writeInPlace(to writer: inout TreeWriter) {
    content(0, &writer)
  }

  func write(as kind: ListKind, to writer: inout TreeWriter) {
    writer.list(kind, of: type, keys: [ObjectIdentifier(type)], item: content)
  }
}
