/// A renderer that has its own bodies for built-in views.
///
/// ```swift
/// func body(for view: some StandardView) -> AnyView? {
///   (view as? Text).map { AnyView($0.string) }
/// }
/// ```
public protocol BodyRenderer: Renderer {
  /// What to render in place of `view`, or nil for its usual HTML.
  func body(for view: some StandardView) -> AnyView?
}
