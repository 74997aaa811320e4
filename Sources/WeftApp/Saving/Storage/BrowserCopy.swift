/// A node's copy of one browser's record, and how it differs from what the store has.
struct BrowserCopy {
  /// A value that was set, and that the store may lack.
  struct Edit {
    /// What the value was made from.
    var base: SavedValue?
    /// What a write that failed held. It may have been stored all the same.
    var doubtful: SavedValue?
  }

  private(set) var values: [String: StampedValue] = [:]
  private(set) var edits: [String: Edit] = [:]
  /// From this node's last claim. For as long as writes with it are taken, no other node has
  /// written, since it would have had to claim first.
  var owner: Int?
  /// Rises with whatever can make a read that is under way out of date.
  private(set) var version = 0

  /// Returns false if the value replaced a change that it clashed with.
  mutating func set(
    _ new: StampedValue, for name: String, over old: (value: SavedValue?, stamp: UInt64?)
  ) -> Bool {
    let current = values[name]
    version += 1
    if edits[name] == nil { edits[name] = Edit(base: current?.value ?? old.value) }
    values[name] = new
    // Another thread may have changed it since the writer read it.
    guard current?.stamp != old.stamp, let theirs = current?.value else { return true }
    return merge(theirs, into: name, from: old.value)
  }

  /// Takes the values that have no edit, and returns the names of those that changed.
  mutating func take(_ stored: [String: SavedValue]) -> [String] {
    let news = stored.filter { edits[$0.key] == nil && values[$0.key]?.value != $0.value }
    for (name, value) in news { values[name] = StampedValue(value: value) }
    return Array(news.keys)
  }

  /// Gives up the edits of values that are in `stored`. Returns whether there were any.
  mutating func dropEdits(of stored: [String: SavedValue]) -> Bool {
    let names = stored.filter { edits[$0.key] != nil && values[$0.key]?.value != $0.value }.keys
    for name in names { edits[name] = nil }
    return !names.isEmpty
  }

  /// Puts the edits on top of what a claim has found.
  mutating func rebase(on claim: StateArchive.Claim) -> (changed: [String], hasClash: Bool) {
    version += 1
    owner = claim.owner
    var (changed, hasClash) = (take(claim.values), false)
    for (name, edit) in edits {
      guard let theirs = claim.values[name] else { continue }
      edits[name] = Edit(base: theirs)
      guard theirs != edit.base, theirs != edit.doubtful else { continue }
      if !merge(theirs, into: name, from: edit.base) { hasClash = true }
      changed.append(name)
    }
    return (changed, hasClash)
  }

  mutating func note(_ outcome: StoreWriter.Outcome, of sent: [String: StampedValue]) {
    version += 1
    switch outcome {
    case .stored:
      for (name, value) in sent {
        edits[name] = values[name]?.stamp == value.stamp ? nil : Edit(base: value.value)
      }
    case .incomplete:
      edits = values.mapValues { Edit(base: $0.value) }
      for (name, value) in sent { edits[name]?.base = value.value }
    case .refused:
      owner = nil
    case .failed:
      for (name, value) in sent { edits[name]?.doubtful = value.value }
    }
  }

  /// In a clash the value stays as it is, since it is the later one.
  private mutating func merge(_ theirs: SavedValue, into name: String, from base: SavedValue?)
    -> Bool
  {
    guard let mine = values[name]?.value else { return true }
    guard let merged = SavedValue.merging(mine, theirs, from: base) else { return mine == theirs }
    if merged != mine { values[name] = StampedValue(value: merged) }
    return true
  }
}
