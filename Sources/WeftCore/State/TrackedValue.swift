/// State that belongs to a tree rather than to a view. Views that read it re-render when it is set.
package struct TrackedValue<Value> {
  let cell: Cell<Value>

  package init(_ value: Value, in tree: Tree) {
    cell = Cell(value, tree: tree, owner: nil)
  }

  /// Creates a value whose changes a debugger shows under `name`.
  package init(_ value: Value, in tree: Tree, named name: @autoclosure () -> String) {
    self.init(value, in: tree)
    tree.trace?.name(cell, as: name())
  }

  package var value: Value {
    get { cell.value }
    nonmutating set { cell.value = newValue }
  }

  /// The value, without making the view that is rendering depend on it.
  package var untrackedValue: Value { cell.untrackedValue }

  /// Whether the caller is in the body of one of the tree's views.
  package var isBeingRendered: Bool { cell.tree.isCurrent && cell.tree.reader != nil }

  /// Whether a view that has read the value is still mounted.
  package var hasReaders: Bool {
    func isRead(in node: Node) -> Bool {
      node.extras?.sources.contains { $0 === cell } == true
        || node.children.contains(where: isRead)
    }
    return cell.tree.root.map(isRead) ?? false
  }
}

extension TrackedValue where Value: Equatable {
  /// Sets the value unless it is the same, which spares its readers a render.
  package func update(to newValue: Value) {
    if newValue != untrackedValue { value = newValue }
  }
}
