/// A trigger of an element, and what runs for it.
@usableFromInline
package struct Listener {
  @usableFromInline
  package enum Action {
    /// The commonest kind, kept as it is because wrapping it in a handler would allocate.
    case plain(() throws -> Void)
    case handler(Handler)

    var handler: Handler {
      switch self {
      case .handler(let handler): handler
      case .plain(let action):
        { _ in
          try action()
          return nil
        }
      }
    }
  }

  package var trigger: Trigger
  let action: Action

  package init(_ trigger: Trigger, _ action: Action) {
    self.trigger = trigger
    self.action = action
  }
}

/// Handles an event's values, and returns the part of the work that is asynchronous, if any.
@usableFromInline
package typealias Handler = ([String]) throws -> (() async throws -> Void)?

/// Thrown by a handler for values that no honest client sends. It is no error of the app's.
package struct MalformedEvent: Error {
  package init() {}
}
