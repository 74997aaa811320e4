import Observation

/// The environment of one subtree. Each override is a cell, so a change reaches just its readers,
/// even below a view that is skipped.
class EnvironmentScope {
  /// The scope holds the tree, so that not every node has to.
  final let tree: Tree
  private let inherited: EnvironmentValues
  private var ownChanges = 0
  private var cells: [ObjectIdentifier: Cell<Any>] = [:]

  init(inheriting values: EnvironmentValues, in tree: Tree) {
    self.tree = tree
    inherited = values
  }

  /// The scope that this one is in.
  final var outer: EnvironmentScope? { inherited.scope }

  /// Rises whenever a value here or further out is known to have changed, which a closure never is.
  final var changeCount: Int { ownChanges + (outer?.changeCount ?? 0) }

  final func value(for key: ObjectIdentifier) -> Any? {
    if let cell = cells[key] { return cell.value }
    return inherited.value(for: key)
  }

  /// Replaces the overrides. Returns false if the set of keys changed, which no cell can announce.
  final func override(_ change: (inout EnvironmentValues) -> Void) -> Bool {
    let values = inherited.changed(by: change)
    guard values.overrides.entries.count == cells.count,
      values.overrides.entries.allSatisfy({ cells[$0.0] != nil })
    else {
      cells = Dictionary(uniqueKeysWithValues: values.overrides.entries).mapValues {
        Cell($0, tree: tree, owner: nil)
      }
      return false
    }
    for (key, value) in values.overrides.entries {
      guard let cell = cells[key], !Self.isSame(value, cell.untrackedValue) else { continue }
      cell.override(with: value)
      if value is any Equatable { ownChanges += 1 }
    }
    return true
  }

  private static func isSame(_ first: Any, _ second: Any) -> Bool {
    if let first = first as? any Equatable { return first.equals(second) }
    guard let object = first as? any Observable & AnyObject else { return false }
    return object === second as? any Observable & AnyObject
  }
}

extension Equatable {
  fileprivate func equals(_ other: Any) -> Bool { self == other as? Self }
}
