/// Content with an effect beside it. It adds no node, so it costs the page nothing.
@usableFromInline
package struct EffectView<Content: View>: PrimitiveView {
  @usableFromInline let content: Content
  @usableFromInline let update: (inout TreeWriter) -> Void

  @inlinable
  package init(_ content: Content, update: @escaping (inout TreeWriter) -> Void) {
    self.content = content
    self.update = update
  }

  @inlinable
  package static func write(_ view: Self, to writer: inout TreeWriter) {
    view.update(&writer)
    Content.write(view.content, to: &writer)
  }
}
