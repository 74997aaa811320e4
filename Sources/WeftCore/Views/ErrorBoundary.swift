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
      fallback(caught) { error = nil }.authored(as: .fallback)
    } else {
      EffectView(content.authored()) { writer in
        writer.catchErrors { thrown in
          if thrown is any ControlFlowError { return false }
          error = error ?? thrown
          return true
        }
      }
    }
  }
}

extension ErrorBoundary: BuiltInView {
  package static var pathStep: String { "ErrorBoundary" }
}

/// Takes the errors of its block and of everything below it.
final class ErrorCatcher: Effect {
  var handle: ((any Error) -> Void)?
}

extension TreeWriter {
  /// Offers `take` the errors of this block and below. Those that it declines go further up.
  package mutating func catchErrors(_ take: @escaping (any Error) -> Bool) {
    effect(ErrorCatcher.self).handle = { [unowned block] error in
      guard !take(error) else { return }
      let above = block.parent ?? Block(parent: nil, scope: block.scope, depth: 0)
      block.tree.fail(error, at: above)
    }
  }
}

/// An error that is no failure, such as a redirect. It passes every ``ErrorBoundary``.
package protocol ControlFlowError: Error {}
