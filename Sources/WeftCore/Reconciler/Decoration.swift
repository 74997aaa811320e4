/// What modifiers ask of the outermost elements of their content, in whatever view those are.
///
/// The reconciler only carries it through child views and lists. The module that writes elements
/// knows what it means. It never changes once made.
package protocol Decoration: AnyObject {
  func isEqual(to other: any Decoration) -> Bool

  /// Writes a text, which needs an element around it to be decorated.
  func write(text: String, to writer: inout TreeWriter)
}

extension Node {
  /// A view that is equal to its last value still has to render if its modifiers are not.
  @inline(__always)
  final func redecorate(with new: (any Decoration)?) {
    if decoration == nil, new == nil { return }
    if let decoration, new?.isEqual(to: decoration) == true { return }
    decoration = new
    needsRender = true
  }
}

/// Content that is written with another decoration than the one around it.
@usableFromInline
package struct DecoratedView<Content: View>: PrimitiveView {
  @usableFromInline let content: Content
  let change: ((any Decoration)?) -> (any Decoration)?

  package init(_ content: Content, change: @escaping ((any Decoration)?) -> (any Decoration)?) {
    self.content = content
    self.change = change
  }

  @usableFromInline
  package static func write(_ view: Self, to writer: inout TreeWriter) {
    let outer = writer.decoration
    writer.decoration = view.change(outer)
    Content.write(view.content, to: &writer)
    writer.decoration = outer
  }
}

extension View {
  /// Keeps modifiers that are meant for a neighbour off this view, such as a sheet or a message.
  package func undecorated() -> some View {
    DecoratedView(self) { _ in nil }
  }
}
