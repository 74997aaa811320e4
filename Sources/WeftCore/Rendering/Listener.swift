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
