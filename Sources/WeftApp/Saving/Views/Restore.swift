/// Gives saved state back to views as they mount. A view gets all of its state or none, and with
/// none, so do the views in it.
///
/// It lasts some seconds, since many views mount only when a task has loaded what they show.
final class Restore {
  /// Format 1 named cells with this, and with stable paths of version 1.
  static let version1Prefix = "state:"

  /// Whether the record is in format 1, which says nothing of effects.
  let isFromVersion1: Bool
  /// Whether a handler was cut short after a checkpoint, so that a task may have to finish its work.
  let isRecovering: Bool
  /// Is called when something that the visitor did is dropped.
  var onLoss: () -> Void = {}
  /// Whether state was dropped that the release before could still use.
  private(set) var hasMisfit = false

  private let ledger: StateLedger
  private let report: (SavingProblem) -> Void
  /// Every entry that has a past.
  private var entries: [ViewEntry] = []
  private var version1: (paths: Version1Paths, values: [String: SavedValue])?
  /// Whether the record holds state that belongs to no view that it describes.
  private var hasOrphans = false
  private var hasFreshViews = false

  /// Takes the views among a record's values. One that is corrupt is nil.
  init(
    _ values: [String: SavedValue?], header: TabHeader, into ledger: StateLedger,
    report: @escaping (SavingProblem) -> Void
  ) {
    isFromVersion1 = header.format == nil
    isRecovering = header.hasCheckpoint == true
    self.ledger = ledger
    self.report = report
    var unused = values.filter { Self.holdsViews($0.key) }
    if isFromVersion1 {
      // After a rollback, the views that a later release wrote are out of date.
      ledger.remove(unused.keys.filter { !$0.hasPrefix(Self.version1Prefix) })
    } else {
      takeViews(from: &unused)
    }
    let old = unused.filter { $0.key.hasPrefix(Self.version1Prefix) }.compactMapValues { $0 }
    if !old.isEmpty { version1 = (Version1Paths(old.keys), old) }
    let orphans = unused.keys.filter { old[$0] == nil }
    hasOrphans = !isFromVersion1 && !orphans.isEmpty
    ledger.remove(orphans)
  }

  /// Whether a name in a tab's record is that of a view or a cell.
  static func holdsViews(_ name: String) -> Bool {
    [ViewEntry.prefix, ViewEntry.cellPrefix, version1Prefix].contains(where: name.hasPrefix)
      || SplitValues.isPiece(name)
  }

  /// Builds the tree of entries, and leaves in `values` what is no part of it.
  private func takeViews(from values: inout [String: SavedValue?]) {
    var children: [Int: [ViewEntry]] = [:]
    for (name, value) in values where name.hasPrefix(ViewEntry.prefix) {
      guard let number = Int(name.dropFirst(ViewEntry.prefix.count)) else { continue }
      ledger.lastNumber = max(ledger.lastNumber, number)
      guard let record = try? value?.decoded(as: ViewRecord.self) else { continue }
      if number == 0 {
        ledger.root.record = record
      } else {
        children[record.parent, default: []].append(ViewEntry(number: number, record: record))
      }
    }
    var next = [ledger.root]
    while let entry = next.popLast() {
      let past = addPast(to: entry)
      past.marks = entry.record.effects
      values.removeValue(forKey: entry.name)
      for name in entry.record.cells.keys {
        past.values[name] = values.removeValue(forKey: entry.name(ofCell: name)) ?? nil
      }
      let own = children[entry.number, default: []].sorted { $0.number < $1.number }
      own.forEach(past.add)
      next += own
    }
  }

  private func addPast(to entry: ViewEntry) -> ViewPast {
    if let past = entry.past { return past }
    let past = ViewPast()
    entry.past = past
    entries.append(entry)
    return past
  }

  // MARK: Views that mount

  /// Gives a view its state, if it has any. Returns false if it has to wait for its siblings.
  func open(_ view: MountedView, canWait: Bool) -> Bool {
    let parent = view.parent
    if let past = (parent == nil ? ledger.root : parent?.savedEntry)?.past, !past.waiting.isEmpty {
      let page = ledger.pageKey(view.site)
      switch past.takeMatch(for: view, page: page, build: ledger.build, canWait: canWait) {
      case .undecided: return false
      case .entry(let entry):
        fill(view, from: entry)
        return true
      case .none: break
      }
    }
    if version1 != nil { openVersion1(view) }
    return true
  }

  /// A value in format 1 moves to its new name, with the next write.
  private func openVersion1(_ view: MountedView) {
    let prefix = Self.version1Prefix + (ledger.pageKey(view.site).map { "/\($0) " } ?? "")
    var values: [String: SavedValue] = [:]
    for cell in view.cells {
      guard let name = version1?.paths.name(of: cell, after: prefix),
        let value = version1?.values.removeValue(forKey: name)
      else { continue }
      ledger.remove([name])
      values[cell.name] = value
    }
    guard !values.isEmpty else { return }
    let entry = ledger.entry(of: view)
    addPast(to: entry).values = values
    for name in values.keys { entry.record.cells[name] = [.stored, .changed, .changedByVisitor] }
    fill(view, from: entry)
    for cell in view.cells where entry.past?.restoredCells[cell.name]?.isEmpty == false {
      ledger.markChanged(cell, as: [])
    }
  }

  private func fill(_ view: MountedView, from entry: ViewEntry) {
    guard let past = entry.past else { return }
    let isBelowFresh =
      hasFreshViews
      && sequence(first: view, next: \.parent).contains { $0.savedEntry?.past?.isFresh == true }
    if !isBelowFresh, let steps = steps(toRestore: view, from: entry) {
      for step in steps { step() }
      past.restoredCells = entry.record.cells
      for cell in view.cells
      where (cell.storage?.anyValue as? any PartlySaved)?.hasLostSomething == true {
        ledger.markChanged(cell, as: [])
        onLoss()
      }
    } else {
      // What a built-in view keeps of its own is no condition for anything in it.
      past.isFresh = view.isAuthors
      hasFreshViews = true
      if entry.record.holdsVisitorsWork, view.isAuthors { onLoss() }
      past.values = [:]
      past.restoredCells = [:]
      ledger.removeCells(of: entry)
    }
    ledger.attach(entry, to: view)
  }

  /// Returns what gives each of a view's cells its value, or nil if the view cannot be whole.
  private func steps(toRestore view: MountedView, from entry: ViewEntry) -> [() -> Void]? {
    let saved = entry.record.cells
    let cells = view.cells
    func fail(_ problem: SavingProblem, isMisfit: Bool = true) -> [() -> Void]? {
      if view.isAuthors { report(problem) }
      hasMisfit = hasMisfit || isMisfit && view.isAuthors
      return nil
    }
    // A property that has gone while another has come may be the same one, under a new name.
    if let added = cells.first(where: { saved[$0.name] == nil }),
      let gone = saved.first(where: { name, status in
        status.contains(.changed) && !cells.contains { $0.name == name }
      })
    {
      return fail(.renamed(gone.key, to: added.title))
    }
    var steps: [() -> Void] = []
    for cell in cells {
      let status = saved[cell.name] ?? []
      if status.contains(.unsaveable) { return fail(.wasNotSaved(cell.title), isMisfit: false) }
      guard status.contains(.stored) else { continue }
      guard let value = entry.past?.values[cell.name] else {
        return fail(.missing(cell.title), isMisfit: false)
      }
      let coder = ledger.coder(of: cell)
      var step = coder.prepare(toRestore: value)
      if step == nil {
        view.rehearse()
        step = coder.prepare(toRestore: value)
      }
      if let step {
        steps.append(step)
      } else if status.contains(.changed) {
        return fail(.misfit(cell.title))
      } else {
        // Nothing depends on a first value of another type, so today's takes its place.
        steps.append { [ledger] in ledger.markChanged(cell, as: []) }
      }
    }
    return steps
  }

  /// Lets the entry of a view that has gone wait for it again. Returns false if it was not restored.
  func putBack(_ entry: ViewEntry, in parent: ViewEntry?) -> Bool {
    guard let past = entry.past, !past.isFresh, let siblings = parent?.past else { return false }
    past.claimedMarks = []
    siblings.add(waiting: entry)
    return true
  }

  // MARK: Views that do not come

  /// Tells of the state that no view has come for, and that none is likely to. If `isSettled`,
  /// nothing is under way that could bring more views.
  func reportLeftovers(currentPage: String?, isSettled: Bool) {
    if exchange(&hasOrphans, with: false) { onLoss() }
    for parent in entries where parent.view != nil || parent === ledger.root {
      for entry in parent.past.map({ Array($0.waitingEntries) }) ?? [] {
        guard isSettled || entry.record.place?.isUnconditional == true,
          [nil, currentPage].contains(entry.record.page), let lost = visitorsWork(in: entry)
        else { continue }
        let place = lost.record.place
        // A row goes when its data does, which is no fault of the code.
        if entry.record.place?.keys.isEmpty == true {
          hasMisfit = true
          report(.leftOver(place?.kind.split(separator: "/").last ?? ""))
        }
        onLoss()
      }
    }
    let prefix = Self.version1Prefix + "/\(currentPage ?? "") "
    if isSettled, let name = version1?.values.keys.first(where: { $0.hasPrefix(prefix) }) {
      report(.leftOver(name.split(separator: "/").last?.split(separator: "]").last ?? ""))
      onLoss()
    }
  }

  private func visitorsWork(in entry: ViewEntry) -> ViewEntry? {
    // The browser sends the text of a field again, so only the author's own state counts.
    if entry.record.holdsVisitorsWork, entry.record.place?.kind.contains(".") != true {
      return entry
    }
    return entry.past?.waitingEntries.lazy.compactMap(visitorsWork).first
  }

  /// Drops the entries that wait below `entry`.
  func dropWaiting(below entry: ViewEntry) {
    for child in entry.past?.takeWaitingEntries() ?? [] {
      dropWaiting(below: child)
      ledger.remove(child)
    }
  }

  /// Drops the state that no view has come for.
  func finish() {
    entries.forEach(dropWaiting)
    for entry in exchange(&entries, with: []) {
      let hasOldMarks = entry.past.take()?.unclaimedMarks.isEmpty == false
      if hasOldMarks, entry.view != nil || entry === ledger.root { ledger.noteEdit(of: entry) }
    }
    ledger.remove(version1.take()?.values.keys.map { $0 } ?? [])
  }
}

/// State of Weft's own that a view can do without, though the visitor has to hear if some is gone.
protocol PartlySaved {
  var hasLostSomething: Bool { get }
}

extension SavingProblem {
  fileprivate static func wasNotSaved(_ title: String) -> Self {
    Self(
      "\(title) held something that could not be saved, so its view starts fresh. Unless a handler "
        + "was cut short while changing it, make its type Codable, clear a password once it has been "
        + "used, or declare it with `saved: false`.")
  }

  fileprivate static func missing(_ title: String) -> Self {
    Self("The store has lost what was saved for \(title), so its view starts fresh.")
  }

  fileprivate static func misfit(_ title: String) -> Self {
    Self(
      "What was saved for \(title) no longer fits its type, so its view starts fresh. If a type in "
        + "it has gained a property, conform that type to SavedDefaults.")
  }

  fileprivate static func renamed(_ old: String, to title: String) -> Self {
    Self(
      "\(title) is new and the saved property \(old) has gone, so its view starts fresh. To keep "
        + "state through a deploy, keep the names of its properties.")
  }

  fileprivate static func leftOver(_ view: Substring) -> Self {
    Self(
      "Saved state has no view to go back to, and is dropped: \(view.suffix(100)). To keep state "
        + "through a deploy, keep the names of its view and those around it.", kind: "leftovers")
  }
}
