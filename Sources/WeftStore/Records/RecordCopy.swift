/// What this process knows of a record's values, and which of them the store may lack.
struct RecordCopy {
  /// A change that is not known to be stored.
  private struct Edit {
    /// The value that the change was made from, which a merge needs.
    var base: SavedValue?
    /// What a failed write held. The store may have taken it all the same.
    var maybeStored: SavedValue?
  }

  private(set) var values: [String: SavedValue] = [:]
  private var edits: [String: Edit] = [:]

  /// The values to write, with nil for those to remove.
  var changes: [String: SavedValue?] {
    Dictionary(uniqueKeysWithValues: edits.keys.map { ($0, values[$0]) })
  }

  var hasChanges: Bool { !edits.isEmpty }

  func isChanged(_ name: String) -> Bool { edits[name] != nil }

  mutating func set(_ value: SavedValue?, for name: String) {
    if edits[name] == nil { edits[name] = Edit(base: values[name]) }
    values[name] = value
  }

  /// Sets a value that was made from `old`, and merges it with any change that came in between.
  /// `initial` stands for a value that is missing. Returns false if the two changes clash.
  mutating func set(
    _ value: SavedValue?, for name: String, over old: SavedValue?, initial: SavedValue?
  ) -> Bool {
    let current = values[name]
    if edits[name] == nil { edits[name] = Edit(base: current ?? initial) }
    values[name] = value
    guard let current, current != old else { return true }
    return merge(current, into: name, from: old ?? initial, mayRepeat: false)
  }

  /// Takes in what the store holds, and puts the changes on top of it.
  mutating func rebase(on stored: [String: SavedValue]) -> (changed: [String], hasClash: Bool) {
    var changed: [String] = []
    var hasClash = false
    for (name, theirs) in stored {
      let before = values[name]
      if let edit = edits[name] {
        edits[name] = Edit(base: theirs)
        let isNews = theirs != edit.base && theirs != edit.maybeStored
        if isNews, !merge(theirs, into: name, from: edit.base) { hasClash = true }
      } else {
        values[name] = theirs
      }
      if values[name] != before { changed.append(name) }
    }
    // Nobody removes a value from a record that merges, so the store has lost these.
    for (name, value) in values where stored[name] == nil { set(value, for: name) }
    return (changed, hasClash)
  }

  /// Gives up the changes that cannot be merged with `stored`. Returns whether there were any.
  mutating func dropChanges(clashingWith stored: [String: SavedValue]) -> Bool {
    let names = stored.filter { name, theirs in
      guard let edit = edits[name], let mine = values[name], mine != theirs else { return false }
      return SavedValue.merging(mine, theirs, from: edit.base) == nil
    }.keys
    for name in names { edits[name] = nil }
    return !names.isEmpty
  }

  /// Notes that `sent` is in the store. Values that have changed again since remain to be written.
  mutating func noteStored(_ sent: [String: SavedValue?], keepsValues: Bool) {
    for (name, value) in sent {
      edits[name] = values[name] == value ? nil : Edit(base: value)
    }
    guard !keepsValues else { return }
    if edits.isEmpty { edits = [:] }
    values = edits.isEmpty ? [:] : values.filter { isChanged($0.key) }
  }

  mutating func noteMaybeStored(_ sent: [String: SavedValue?]) {
    for (name, value) in sent { edits[name]?.maybeStored = value }
  }

  /// Has every value written again, for a store that has lost the record.
  mutating func markAllChanged() {
    for (name, value) in values { set(value, for: name) }
  }

  /// Returns false for a clash, in which the value stays as it is, since it is the later one.
  private mutating func merge(
    _ theirs: SavedValue, into name: String, from base: SavedValue?, mayRepeat: Bool = true
  ) -> Bool {
    guard let mine = values[name] else { return true }
    guard let merged = SavedValue.merging(mine, theirs, from: base, mayRepeat: mayRepeat) else {
      return mine == theirs
    }
    values[name] = merged
    return true
  }
}
