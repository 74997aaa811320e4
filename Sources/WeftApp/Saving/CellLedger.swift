/// Knows which of a tab's cells have been written, and what the store has yet to hear of them.
struct CellLedger {
  private struct Entry {
    /// The cell's name in the record, or nil until it has been written.
    var name: String?
    var secretPlaces = SecretPlaces()
    /// The hash of what the value last encoded to, if there is an object in it.
    var hash: Int?
  }

  private static let prefix = "cell:"
  /// Format 1 named cells with this, and with stable paths of version 1.
  private static let version1Prefix = "state:"

  /// Gives the key of the page that a view is in, since pages at other paths have the same views
  /// but their own state. A layout's views are in no page.
  var pageKey: (ViewSite) -> String? = { _ in nil }
  /// What the store held at the restore, for views that have yet to mount.
  private var restorable: [String: SavedValue] = [:]
  /// The names in ``restorable`` that are in format 1, if there are any.
  private var version1: Version1Paths?
  /// What the next write holds beside the mounted cells. Nil takes a name out of the store.
  private var pending: [String: SavedValue?] = [:]
  /// Until an event comes, a view that goes may be back once a task has loaded what it shows.
  var hasHadEvent = false

  private var entries: [SavedCell: Entry] = [:]
  private var changed: Set<SavedCell> = []
  /// The cells with an object in their value, which changes without being set.
  private var objects: Set<SavedCell> = []
  /// The cells with an initial value that the store lacks, and that may differ the next time.
  private var unsaved: Set<SavedCell> = []
  private var savesInitialValues = false
  /// Whether cells are encoded as they mount. Until a socket comes, nothing is.
  private var examinesAtMount = false
  /// What the cells were before a secure field's handlers began, for as long as those run.
  private var beforeSecret: [SavedCell: SavedValue?]?

  var hasObjects: Bool { !objects.isEmpty }

  static func isCell(_ name: String) -> Bool {
    name.hasPrefix(prefix) || name.hasPrefix(version1Prefix)
  }

  /// Takes the cells among a record's values, for the views that will mount.
  mutating func restore(from values: [String: SavedValue], writtenInFormat format: Int) {
    restorable = values.filter { Self.isCell($0.key) }
    // After a rollback, the cells that a later release wrote are out of date.
    if format == 1 { remove(restorable.keys.filter { $0.hasPrefix(Self.prefix) }) }
    let old = restorable.keys.filter { $0.hasPrefix(Self.version1Prefix) }
    if !old.isEmpty { version1 = Version1Paths(old) }
  }

  mutating func remove(_ names: some Sequence<String>) {
    for name in names {
      restorable[name] = nil
      pending.updateValue(nil, forKey: name)
    }
  }

  /// Removes the restored values that no mounted cell has taken, and returns their names.
  mutating func removeLeftovers() -> Set<String> {
    let leftovers = Set(restorable.keys).subtracting(entries.values.compactMap(\.name))
    remove(leftovers)
    restorable = [:]
    version1 = nil
    return leftovers
  }

  /// Returns what was saved for a cell that is being mounted.
  mutating func mount(_ cell: SavedCell) -> SavedValue? {
    if cell.isObject { objects.insert(cell) }
    guard !restorable.isEmpty else { return nil }
    let name = name(of: cell)
    // A value in format 1 moves to its new name, with the next write.
    if let old = version1?.name(of: cell, after: Self.version1Prefix + page(of: cell)),
      let value = restorable[old]
    {
      remove([old])
      restorable[name] = value
      pending[name] = value
    }
    guard let value = restorable[name] else { return nil }
    entries[cell] = Entry(name: name)
    return value
  }

  /// Notes what a cell starts as, and what was saved for it. Returns whether a write is due.
  mutating func begin<Value: Encodable>(_ cell: SavedCell, as value: Value, from saved: SavedValue?)
    -> Bool
  {
    if examinesAtMount || saved != nil { return examine(value, of: cell, saved: saved) }
    if !isCommonBlank(value) { unsaved.insert(cell) }
    return false
  }

  /// Examines the cells that are mounted, and from here on each as it mounts.
  mutating func startExamining() {
    guard !examinesAtMount else { return }
    examinesAtMount = true
    let fresh = unsaved.filter { entries[$0]?.name == nil }
    unsaved.subtract(fresh)
    for cell in fresh {
      if let value = cell.value { _ = examine(value, of: cell, saved: nil) }
    }
  }

  /// Has cells saved that were never set, since a restore would make an id or a date anew.
  mutating func saveInitialValues() {
    guard !savesInitialValues else { return }
    startExamining()
    savesInitialValues = true
    for cell in unsaved { entries[cell]?.hash = nil }
    changed.formUnion(unsaved)
    unsaved = []
  }

  mutating func willSet(_ cell: SavedCell) {
    changed.insert(cell)
    if beforeSecret?.keys.contains(cell) == false {
      beforeSecret?.updateValue(try? cell.encoded(), forKey: cell)
    }
  }

  /// Forgets a cell, and returns whether the store has to hear of that.
  mutating func unmount(_ cell: SavedCell) -> Bool {
    changed.remove(cell)
    objects.remove(cell)
    unsaved.remove(cell)
    guard let name = entries.removeValue(forKey: cell)?.name else { return false }
    guard hasHadEvent || restorable[name] == nil else { return false }
    remove([name])
    return true
  }

  mutating func beginSecret() {
    // A cell that was just set may have been given an object.
    let cells = objects.union(changed)
    beforeSecret = Dictionary(uniqueKeysWithValues: cells.map { ($0, try? $0.encoded()) })
  }

  mutating func endSecret(_ secrets: Secrets) {
    for (cell, old) in beforeSecret.take() ?? [:] {
      guard let new = try? cell.encoded(), changed.contains(cell) || objects.contains(cell) else {
        continue
      }
      entries[cell, default: Entry()].secretPlaces.add(changesFrom: old, to: new, secrets: secrets)
    }
  }

  /// Has every cell written again, for a store that has lost the record.
  mutating func markAllChanged() {
    for (cell, entry) in entries where entry.name != nil {
      changed.insert(cell)
      entries[cell]?.hash = nil
    }
  }

  /// Encodes what has changed. `fail` is told of each cell that does not encode.
  mutating func takeChanges(secrets: Secrets?, fail: (SavedCell) -> Void) -> [String: SavedValue?] {
    var values = exchange(&pending, with: [:])
    for cell in changed.union(objects) {
      var entry = entries[cell] ?? Entry()
      let found = try? cell.examined()
      if let found {
        if found.hasObject { objects.insert(cell) } else { objects.remove(cell) }
      } else {
        fail(cell)
      }
      let encoded = found?.encoded
      let hash = found?.hasObject == true ? encoded?.hashValue : nil
      if hash != nil, hash == entry.hash { continue }
      entry.hash = hash
      unsaved.remove(cell)
      let name = entry.name ?? name(of: cell)
      let value = encoded.flatMap { entry.secretPlaces.removed(from: $0, secrets: secrets) }
      values.updateValue(value, forKey: name)
      if restorable[name] != nil { restorable[name] = value }
      entry.name = name
      entries[cell] = entry
    }
    changed = []
    return values
  }

  private mutating func examine(_ value: some Encodable, of cell: SavedCell, saved: SavedValue?)
    -> Bool
  {
    if let (encoded, hasObject) = try? SavedValue.examining(value) {
      // The hash is kept so that an object is written only once it differs.
      if hasObject {
        objects.insert(cell)
        let isDue = savesInitialValues && encoded != saved || changed.contains(cell)
        entries[cell, default: Entry()].hash = isDue ? nil : encoded.hashValue
      }
      // A restored value differs where its initial value has filled a gap.
      if saved.map({ $0 == encoded }) ?? encoded.isBlank { return false }
    }
    if savesInitialValues { changed.insert(cell) } else { unsaved.insert(cell) }
    return savesInitialValues
  }

  /// Spares the most usual state a place in a table.
  private func isCommonBlank<Value>(_ value: Value) -> Bool {
    if Value.self == Bool.self { return value as? Bool == false }
    if Value.self == Int.self { return value as? Int == 0 }
    return Value.self == String.self && value as? String == ""
  }

  private func name(of cell: SavedCell) -> String {
    Self.prefix + page(of: cell) + cell.path
  }

  private func page(of cell: SavedCell) -> String {
    pageKey(cell.site).map { "/\($0) " } ?? ""
  }
}

extension SavedCell {
  fileprivate func encoded() throws -> SavedValue {
    try examined().encoded
  }

  fileprivate func examined() throws -> (encoded: SavedValue, hasObject: Bool) {
    guard let value else { return (.null, false) }
    return try SavedValue.examining(value)
  }
}
