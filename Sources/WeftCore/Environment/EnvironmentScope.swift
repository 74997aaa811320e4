/// The environment of one subtree. Each override is a cell, so a change reaches just its readers,
/// even below a view that is skipped.
class EnvironmentScope {
  /// The scope holds the tree, so that not every node has to.
  final let tree: Tree
  private let inherited: EnvironmentValues
  private var ownChanges = 0
  private var cells: [(key: ObjectIdentifier, cell: Cell<EnvironmentEntry>)] = []

  init(inheriting values: EnvironmentValues, in tree: Tree) {
    self.tree = tree
    inherited = values
  }

  /// The scope that this one is in.
  final var outer: EnvironmentScope? { inherited.scope }

  /// Rises whenever a value here or further out is known to have changed, which a closure never is.
  final var changeCount: Int { ownChanges + (outer?.changeCount ?? 0) }

  final func entry(for key: ObjectIdentifier) -> EnvironmentEntry? {
    cells.first { $0.key == key }?.cell.value ?? inherited.entry(for: key)
  }

  /// Replaces the overrides. Returns false if the set of keys changed, which no cell can announce.
  final func override(_ change: (inout EnvironmentValues) -> Void) -> Bool {
    let entries = inherited.changed(by: change).overrides
    guard entries.elementsEqual(cells, by: { $0.key == $1.key }) else {
      cells = entries.map { ($0.key, Cell($0, tree: tree, owner: nil)) }
      return false
    }
    for (entry, (_, cell)) in zip(entries, cells) {
      let isSame = entry.isSame(as: cell.untrackedValue)
      if isSame != true { cell.override(with: entry) }
      if isSame == false { ownChanges += 1 }
    }
    return true
  }
}
