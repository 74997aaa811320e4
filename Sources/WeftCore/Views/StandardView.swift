/// A built-in view with no state, such as `Text` or `HStack`, whose body a ``BodyRenderer`` can
/// replace. It has no node of its own, so it costs no more than the elements that it stands for.
/// Only Weft's own views conform.
public protocol StandardView: View {}

extension StandardView {
  /// Writes the renderer's body for the view, or else its own.
  public static func write(_ view: Self, to writer: inout TreeWriter) {
    // A body that threw would leave out slots, and every render has to write the same.
    guard let body = try? view.body else { preconditionFailure("\(Self.self).body must not throw") }
    guard let renderer = writer.block.tree.bodyRenderer else {
      return Body.write(body, to: &writer)
    }
    // The body is erased either way, since a renderer may answer for one value of a type and not
    // for the next.
    AnyView.write(renderer.body(for: view) ?? AnyView(body), to: &writer)
  }
}

/// A renderer that has its own bodies for built-in views.
///
/// ```swift
/// func body(for view: some StandardView) -> AnyView? {
///   (view as? Text).map { AnyView($0.string) }
/// }
/// ```
public protocol BodyRenderer: Renderer {
  /// Returns what to render in place of `view`, or nil for its usual HTML.
  func body(for view: some StandardView) -> AnyView?
}
