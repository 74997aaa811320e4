/// An optional part of a built-in view, with no state and no handlers.
///
/// Unlike an `if`, it is not counted among the author's conditions in stable paths.
package struct Ornament<Content: View>: PrimitiveView {
  private let content: Content?

  package init(if isShown: Bool, @ViewBuilder content: () -> Content) {
    self.content = isShown ? content() : nil
  }

  package static func write(_ view: Self, to writer: inout TreeWriter) {
    view.content.write(as: .ornament, to: &writer)
  }
}
