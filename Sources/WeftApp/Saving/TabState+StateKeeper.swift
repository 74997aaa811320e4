/// What the tree tells a tab of its cells.
extension TabState: StateKeeper {
  func begin(_ tree: Tree) {
    self.tree = tree
  }

  func restored<Value: Codable>(_ initial: Value, for cell: SavedCell) -> Value? {
    guard let saved = ledger.mount(cell) else {
      if ledger.begin(cell, as: initial, from: nil) { noteChange() }
      return nil
    }
    let value = archive.log.decode(saved, over: initial, for: cell.title)
    if ledger.begin(cell, as: value, from: saved) { noteChange() }
    return value
  }

  func willSet(_ cell: SavedCell) {
    ledger.willSet(cell)
    noteChange()
  }

  func forget(_ cell: SavedCell) {
    if ledger.unmount(cell) { noteChange() }
  }

  func noteEvent() {
    ledger.hasHadEvent = true
    header.cleanEnds = nil
    if key != nil { ledger.saveInitialValues() }
    noteChange()
  }

  func noteFlush() {
    if ledger.hasObjects { noteChange() }
  }
}

extension TabState: SecretObserver {
  func secretHandlersWillRun() {
    ledger.beginSecret()
  }

  func secretHandlersDidRun(_ secrets: Secrets) {
    ledger.endSecret(secrets)
  }
}

extension EnvironmentValues {
  /// Nil in an island, in a static render and in an app with no store.
  var tabState: TabState? { stateKeeper as? TabState }
}

extension Session {
  var tabState: TabState? { tree.keeper as? TabState }
}
