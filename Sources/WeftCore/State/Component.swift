/// A view with one piece of state, named `state`, that `setState` changes.
///
/// ```swift
/// struct Counter: Component {
///   struct Model { var count = 0 }
///   @State var state = Model()
///   var body: some View {
///     button { "\(state.count)" }.on(.click) { setState { $0.count += 1 } }
///   }
/// }
/// ```
public protocol Component: View {
  /// The type of the state.
  associatedtype Model

  /// The state. Declare it with `@State`.
  var state: Model { get nonmutating set }
}

// The first `setState` is chosen unless the closure throws, and lets stored state merge its change with
// those of others.
// swift-format-ignore: AmbiguousTrailingClosureOverload
extension Component {
  /// Changes the state. All changes that one event makes reach the page together.
  @inlinable
  public func setState(_ change: (inout Model) -> Void) {
    func apply(to value: inout Model) {
      // This read makes the change work on a copy, so `change` can always read the old state too.
      _ = state
      change(&value)
    }
    apply(to: &state)
  }

  /// Changes the state, unless `change` throws.
  @inlinable
  public func setState(_ change: (inout Model) throws -> Void) rethrows {
    var changed = state
    try change(&changed)
    state = changed
  }
}
