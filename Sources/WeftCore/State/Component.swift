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

// The first `setState` is chosen unless the closure throws, and makes no copy.
// swift-format-ignore: AmbiguousTrailingClosureOverload
extension Component {
  /// Changes the state. All changes that one event makes reach the page together.
  @inlinable
  public func setState(_ change: (inout Model) -> Void) {
    change(&state)
  }

  /// Changes the state, unless `change` throws.
  @inlinable
  public func setState(_ change: (inout Model) throws -> Void) rethrows {
    var changed = state
    try change(&changed)
    state = changed
  }
}
