/// A type of environment value that has to be asked for, and arrives later.
///
/// A view reads such a value as soon as it is mounted, so that it is there in time even if only a
/// handler uses it.
package protocol Reportable {}

extension Optional: Reportable where Wrapped: Reportable {}

/// An environment value that comes from outside the tree, and is nil until it has.
package struct ReportedValue<Value: Equatable> {
  private let cell: Cell<Value?>

  package init(in tree: Tree) {
    cell = Cell(nil, tree: tree, owner: nil)
  }

  package var value: Value? { cell.value }

  /// Whether a view that has read the value is still mounted.
  package var hasReaders: Bool {
    func isRead(in node: Node) -> Bool {
      node.extras?.sources.contains { $0 === cell } == true
        || node.children.contains(where: isRead)
    }
    return cell.tree.root.map(isRead) ?? false
  }

  /// Re-renders the readers, unless the value is the same.
  package func update(to newValue: Value) {
    if newValue != cell.untrackedValue { cell.value = newValue }
  }
}
