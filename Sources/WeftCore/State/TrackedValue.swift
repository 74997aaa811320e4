/// State that belongs to a tree rather than to a view. Views that read it re-render when it is set.
package struct TrackedValue<Value> {
  private let cell: Cell<Value>

  package init(_ value: Value, in tree: Tree) {
    cell = Cell(value, tree: tree, owner: nil)
  }

  package var value: Value {
    get { cell.value }
    nonmutating set { cell.value = newValue }
  }

  /// The value, without making the view that is rendering depend on it.
  package var untrackedValue: Value { cell.untrackedValue }
}

extension TrackedValue where Value: Equatable {
  /// Sets the value unless it is the same, which spares its readers a render.
  package func update(to newValue: Value) {
    if newValue != untrackedValue { value = newValue }
  }
}
