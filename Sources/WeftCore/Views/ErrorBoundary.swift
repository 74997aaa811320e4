/// Shows a fallback once a handler, task or body inside it throws.
///
/// ```swift
/// ErrorBoundary {
///   Checkout()
/// } fallback: { error, retry in
///   button { "Try again" }.on(.click, perform: retry)
/// }
/// ```
public struct ErrorBoundary<Content: View, Fallback: View>: View {
  private let content: Content
  private let fallback: (any Error, @escaping () -> Void) -> Fallback
  @State private var error: (any Error)?

  /// Creates a boundary. The fallback's `retry` mounts the content afresh.
  public init(
    @ViewBuilder content: () -> Content,
    @ViewBuilder fallback:
      @escaping (_ error: any Error, _ retry: @escaping () -> Void) -> Fallback
  ) {
    self.content = content()
    self.fallback = fallback
  }

  /// The content, or the fallback after an error.
  public var body: some View {
    if let caught = error {
      fallback(caught) { error = nil }
    } else {
      EffectView(content) { writer in
        writer.effect(ErrorCatcher.self).handle = { error = error ?? $0 }
      }
    }
  }
}

/// Takes the errors of its block and of everything below it.
final class ErrorCatcher: Effect {
  var handle: ((any Error) -> Void)?
}
