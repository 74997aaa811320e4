/// Knows which of a tab's cells have been written, and what the store has yet to hear of them.
struct CellLedger {
  private struct Entry {
    /// Nil until the store has been given the cell.
    var name: String?
    var secretPlaces = SecretPlaces()
    /// For a value with an object in it: the hash of what it last encoded to.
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
  /// The cells with an object in their value, which changes without being set.
  private var objects: Set<SavedCell> = []
  /// The cells with an initial value that the store lacks, and that may differ the next time.
  private var unsaved: Set<SavedCell> = []
  private var savesInitialValues = false
  /// Until a socket comes, nothing is encoded.
  private var examinesAtMount = false
  /// While a secure field's handlers run: what the cells that they can have changed were before.
  private var beforeSecret: [SavedCell: SavedValue?]?

  var hasObjects: Bool { !objects.isEmpty }

  /// The restorable names that no mounted cell has taken.
  var leftovers: Set<String> { Set(restorable.keys).subtracting(entries.values.compactMap(\.name)) }

  /// What was saved for a cell that is being mounted.
  mutating func mount(_ cell: SavedCell) -> SavedValue? {
    if cell.isObject { objects.insert(cell) }
    guard !restorable.isEmpty else { return nil }
    let name = name(of: cell)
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

  /// Returns whether the store has to hear of it.
  mutating func unmount(_ cell: SavedCell) -> Bool {
    changed.remove(cell)
    objects.remove(cell)
    unsaved.remove(cell)
    guard let name = entries.removeValue(forKey: cell)?.name else { return false }
    guard hasHadEvent || restorable[name] == nil else { return false }
    restorable[name] = nil
    removed.insert(name)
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
    (changed, removed) = ([], [])
    return values
  }

  private mutating func examine(_ value: some Encodable, of cell: SavedCell, saved: SavedValue?)
    -> Bool
  {
    if let (encoded, hasObject) = try? SavedValue.examining(value) {
      // So that an object is written only once it differs.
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
    Self.prefix + (cell.layoutDepth < page.layoutCount ? "" : "/\(page.key) ") + cell.path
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
