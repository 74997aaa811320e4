import WeftCore

/// Knows which of a tab's cells have been written, and what the store has yet to hear of them.
struct CellLedger {
  private struct Entry {
    /// Nil until the store has been given the cell.
    var name: String?
    var secretPlaces = SecretPlaces()
    /// For an object: the hash of what it last encoded to.
    var hash: Int?
  }

  static let prefix = "state:"

  /// The page that is showing. Pages at other paths have the same views, but their own state.
  var page = (key: "", layoutCount: 0)
  /// What the store held at the restore, for views that have yet to mount.
  var restorable: [String: SavedValue] = [:]
  /// The names to take out of the store.
  var removed: Set<String> = []
  /// Until an event comes, a view that goes may be back once a task has loaded what it shows.
  var hasHadEvent = false

  private var entries: [SavedCell: Entry] = [:]
  private var changed: Set<SavedCell> = []
  private var objects: [SavedCell] = []
  /// While a secure field's handlers run: what the cells that they can have changed were before.
  private var beforeSecret: [SavedCell: SavedValue?]?

  var hasObjects: Bool { !objects.isEmpty }

  /// The restorable names that no mounted cell has taken.
  var leftovers: Set<String> { Set(restorable.keys).subtracting(entries.values.compactMap(\.name)) }

  /// What was saved for a cell that is being mounted.
  mutating func mount(_ cell: SavedCell) -> SavedValue? {
    if cell.isObject { objects.append(cell) }
    guard !restorable.isEmpty else { return nil }
    let name = name(of: cell)
    guard let value = restorable[name] else { return nil }
    entries[cell] = Entry(name: name)
    return value
  }

  /// Notes what a fresh object starts as, so that it is saved only once it differs.
  mutating func noteInitial(_ value: some Encodable, of cell: SavedCell) {
    entries[cell, default: Entry()].hash = try? SavedValue(encoding: value).hashValue
  }

  mutating func noteInitialObjects() {
    for cell in objects where entries[cell] == nil {
      if let value = cell.value { noteInitial(value, of: cell) }
    }
  }

  mutating func willSet(_ cell: SavedCell) {
    changed.insert(cell)
    if beforeSecret?.keys.contains(cell) == false {
      beforeSecret?.updateValue(try? cell.encoded(), forKey: cell)
    }
  }

  /// Returns whether the store has to hear of it.
  mutating func unmount(_ cell: SavedCell) -> Bool {
    changed.remove(cell)
    if cell.isObject { objects.removeAll { $0 == cell } }
    guard let name = entries.removeValue(forKey: cell)?.name else { return false }
    guard hasHadEvent || restorable[name] == nil else { return false }
    restorable[name] = nil
    removed.insert(name)
    return true
  }

  mutating func beginSecret() {
    beforeSecret = Dictionary(uniqueKeysWithValues: objects.map { ($0, try? $0.encoded()) })
  }

  mutating func endSecret(_ secrets: Secrets) {
    for (cell, old) in beforeSecret.take() ?? [:] {
      guard let new = try? cell.encoded(), changed.contains(cell) || objects.contains(cell) else {
        continue
      }
      entries[cell, default: Entry()].secretPlaces.add(changesFrom: old, to: new, secrets: secrets)
    }
  }

  /// Has everything sent again, after a write of `names` that may not have arrived.
  mutating func resend(after names: some Sequence<String>) {
    removed.formUnion(names.filter { $0.hasPrefix(Self.prefix) })
    for (cell, entry) in entries where entry.name != nil {
      changed.insert(cell)
      entries[cell]?.hash = nil
    }
  }

  /// Encodes what has changed. `fail` is told of each cell that does not encode.
  mutating func takeChanges(secrets: Secrets?, fail: (SavedCell) -> Void) -> [String: SavedValue?] {
    var values = Dictionary(uniqueKeysWithValues: removed.map { ($0, SavedValue?.none) })
    for cell in changed.union(objects) {
      var entry = entries[cell] ?? Entry()
      let encoded = try? cell.encoded()
      if encoded == nil { fail(cell) }
      if cell.isObject, let hash = encoded?.hashValue {
        if hash == entry.hash { continue }
        entry.hash = hash
      }
      let name = entry.name ?? name(of: cell)
      let value = encoded.flatMap { entry.secretPlaces.removed(from: $0, secrets: secrets) }
      values.updateValue(value, forKey: name)
      if restorable[name] != nil { restorable[name] = value }
      entry.name = name
      entries[cell] = entry
    }
    (changed, removed) = ([], [])
    return values
  }

  private func name(of cell: SavedCell) -> String {
    Self.prefix + (cell.layoutDepth < page.layoutCount ? "" : "/\(page.key) ") + cell.path
  }
}

extension SavedCell {
  fileprivate func encoded() throws -> SavedValue {
    guard let value else { return .null }
    return try SavedValue(encoding: value)
  }
}
