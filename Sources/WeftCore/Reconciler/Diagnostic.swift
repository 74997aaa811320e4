/// A mistake in a view's code. The page carries on, and the mistake is reported once.
public struct Diagnostic: Error, Equatable, CustomStringConvertible {
  package enum Kind: Equatable, Sendable {
    case duplicateKey(String)
    case duplicateUnit(type: String, key: String?)
    case unhandledOutput(type: String)
    case renderLoop
    case wrongThread
    case refusedName(String)
    /// A mistake that another module has found. The text follows the view's name.
    case other(String)
  }

  package let kind: Kind
  /// The name of the view with the mistake.
  public let view: String

  package init(_ kind: Kind, view: String) {
    self.kind = kind
    self.view = view
  }

  /// What is wrong, where, and how to mend it.
  public var description: String {
    switch kind {
    case .duplicateKey(let key):
      "\(view) has two rows with the key \(key.debugDescription). Give each row its own key."
    case .duplicateUnit(let type, let key):
      "\(view) renders \(type) twice with \(key.map { "the key \($0.debugDescription)" } ?? "no key"). "
        + "Give each its own key."
    case .unhandledOutput(let type):
      "\(view) sent an output of type \(type) that nothing takes. "
        + "Add `.onOutput { (output: \(type)) in … }` to it or to a view around it."
    case .renderLoop:
      "\(view) changes state on every render, so rendering was cut off. "
        + "Change state in handlers and tasks, or only when the value differs."
    case .wrongThread:
      "State of \(view) was set off its event loop. "
        + "Return the result to the handler or task, and set the state there."
    case .other(let text):
      "\(view) \(text)"
    case .refusedName(let name):
      "\(view) uses \(name.debugDescription) as an element or attribute name, which was left out. "
        + "Use a valid name, and `.on(_:perform:)` for events."
    }
  }

  /// A text that is equal for repeats of one mistake, whatever data it met.
  package var identity: String {
    switch kind {
    case .duplicateKey: "\(view) has a duplicate key"
    case .duplicateUnit(let type, _): "\(view) has a duplicate \(type)"
    case .refusedName: "\(view) uses a refused name"
    default: description
    }
  }
}
