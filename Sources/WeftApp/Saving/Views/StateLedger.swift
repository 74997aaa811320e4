/// Knows what the store has of a tab's views, and what it has yet to hear of them.
final class StateLedger {
  typealias Status = ViewRecord.CellStatus

  /// The entry of the page as a whole.
  var root: ViewEntry {
    let root = madeRoot ?? ViewEntry(number: 0, record: ViewRecord())
    madeRoot = root
    return root
  }
  private var madeRoot: ViewEntry?
  /// Gives the key of the page that a view is in, since pages at other paths have the same views
  /// but their own state. A layout's views are in no page.
  let pageKey: (ViewSite) -> String?
  let build: Int
  var bridge: BrowserBridge?
  /// Is told of each cell that has changed and cannot be saved.
  var warn: (SavingProblem) -> Void = { _ in }
  /// Encodes a cell without what suspended handlers have done to it.
  var encodeSettled: (CellCoder) throws -> SavedValue? = { try $0.encode() }
  var lastNumber = 0

  /// The cells with objects in their values, which change without being set.
  private(set) var objectCells: [SavedCell: CellCoder] = [:]
  private var coders: [SavedCell: CellCoder] = [:]
  private var watchedObjects: Set<ObjectIdentifier> = []
  private var changed: [SavedCell: Status] = [:]
  /// The views that have mounted since the last save, and whose first values have to be looked at.
  private var unexamined: [MountedView] = []
  /// The cells whose first values have to be saved even if they are blank.
  private var outdatedFirstValues: [SavedCell] = []
  private var savesFirstValues = false
  /// The entries whose views have rendered, and those whose records have changed.
  private var rendered: Set<ViewEntry> = []
  private var edited: Set<ViewEntry> = []
  /// The effects that have started or ended, and are not in their views' records yet.
  private var unmarked: [ObjectIdentifier: EffectWork] = [:]
  /// The entries that hold the marks of effects.
  private var marked: Set<ViewEntry> = []
  /// The cells that are saved without a secret, and whether a field could send that again.
  private var lackingSecrets: (cells: Set<SavedCell>, isOnPage: Bool) = ([], true)
  /// What the next write holds. Nil takes a name out of the store.
  private var pending: [String: SavedValue?] = [:]

  init(build: Int, pageKey: @escaping (ViewSite) -> String?) {
    self.build = build
    self.pageKey = pageKey
  }

  private var secrets: Secrets? { bridge?.secrets }

  func coder(of cell: SavedCell) -> CellCoder {
    if let coder = coders[cell] { return coder }
    let coder = CellCoder(cell)
    coders[cell] = coder
    return coder
  }

  // MARK: What happens to views

  /// Starts to follow the objects of a view that has just mounted, before anything is restored.
  func watchObjects(of view: MountedView) {
    for cell in view.cells where cell.mayHoldObject && coders[cell] == nil {
      let coder = coder(of: cell)
      coder.startWatching { watchedObjects.contains(ObjectIdentifier($0)) }
      if let object = coder.watch?.object { watchedObjects.insert(ObjectIdentifier(object)) }
      if coder.holdsObjects { objectCells[cell] = coder }
    }
  }

  /// Notes that a view has its first values. Returns whether a save is due.
  func noteMount(of view: MountedView, isLive: Bool) -> Bool {
    let cells = view.cells
    for cell in cells where secrets != nil && cell.storage?.isCommonBlank == false {
      // Whatever a new view starts with may be a copy of a secret.
      coder(of: cell).secrets = SecretFilter(harmless: .null)
    }
    if isLive { findObjects(in: cells) }
    guard savesFirstValues, !cells.allSatisfy({ $0.storage?.isCommonBlank ?? true }) else {
      return false
    }
    unexamined.append(view)
    return true
  }

  /// Returns whether a save is due.
  func noteOtherFirstValue(of cell: SavedCell) -> Bool {
    if savesFirstValues { outdatedFirstValues.append(cell) }
    return savesFirstValues
  }

  /// Encodes the cells that may hold objects, so that a later change to those shows.
  func findObjects(in cells: [SavedCell]) {
    for cell in cells where cell.mayHoldObject {
      let coder = coder(of: cell)
      coder.lastHash = (try? coder.encode())?.hashValue
      if coder.holdsObjects { objectCells[cell] = coder }
    }
  }

  /// Has cells saved that were never set, since a restore would make an id or a date anew.
  func saveFirstValues(in tree: Tree) {
    if !exchange(&savesFirstValues, with: true) { unexamined = tree.viewsWithState }
  }

  func markChanged(_ cell: SavedCell, as status: Status) {
    if cell.view.isMounted { changed[cell, default: []].formUnion(status) }
  }

  /// A view that renders by itself has the place and the props that it had.
  func noteRender(of entry: ViewEntry, isAlone: Bool) {
    if !isAlone || !entry.dependents.isEmpty { rendered.insert(entry) }
  }

  func noteEdit(of entry: ViewEntry) {
    edited.insert(entry)
  }

  func noteProgress(of work: EffectWork) {
    if let entry = work.entry { edited.insert(entry) } else { unmarked[.init(work)] = work }
  }

  func discard(_ work: EffectWork) {
    unmarked[ObjectIdentifier(work)] = nil
    guard let entry = work.entry.take() else { return }
    entry.works.removeAll { $0 === work }
    edited.insert(entry)
  }

  /// Encodes what has changed in a view that is about to go, but whose entry is to stay.
  func collectChanges(of view: MountedView) {
    for cell in view.cells {
      if let status = changed.removeValue(forKey: cell) { write(cell, adding: status) }
    }
  }

  /// Lets go of a view, and returns its entry, which is still in the store.
  func forget(_ view: MountedView) -> ViewEntry? {
    for cell in view.cells {
      changed[cell] = nil
      objectCells[cell] = nil
      lackingSecrets.cells.remove(cell)
      if let object = coders.removeValue(forKey: cell)?.watch?.object {
        watchedObjects.remove(ObjectIdentifier(object))
      }
    }
    guard let entry = view.savedEntry else { return nil }
    (view.parent?.savedEntry ?? madeRoot)?.dependents.remove(entry)
    entry.view = nil
    rendered.remove(entry)
    marked.remove(entry)
    return entry
  }

  /// Lets go of every view, since those hold the ledger through their environment.
  func close() {
    coders = [:]
    objectCells = [:]
    changed = [:]
    unexamined = []
    outdatedFirstValues = []
    unmarked = [:]
    lackingSecrets.cells = []
    for work in marked.flatMap({ exchange(&$0.works, with: []) }) { work.entry = nil }
    madeRoot?.dependents = []
    rendered = []
    edited = []
    marked = []
  }

  // MARK: Entries

  /// Returns the entry of a view, or with nil of the page. One that is missing is made.
  func entry(of view: MountedView?) -> ViewEntry {
    guard let view else { return root }
    if let entry = view.savedEntry { return entry }
    let parent = view.parent.map { self.entry(of: $0).number } ?? 0
    lastNumber += 1
    let entry = ViewEntry(number: lastNumber, record: ViewRecord(parent: parent))
    entry.record.hasTwins = view.twins.count > 1
    attach(entry, to: view)
    return entry
  }

  /// Makes `entry` that of a view.
  func attach(_ entry: ViewEntry, to view: MountedView) {
    view.entry = entry
    entry.view = view
    var record = entry.record
    record.page = pageKey(view.site)
    for cell in view.cells { record.cells[cell.name] = record.cells[cell.name] ?? [] }
    if exchange(&entry.record, with: record) != record { edited.insert(entry) }
    // A restored view may have siblings that have yet to mount.
    if record.place == nil { describe(entry) } else { rendered.insert(entry) }
  }

  /// Takes an entry's cells out of the store.
  func removeCells(of entry: ViewEntry) {
    for (name, status) in entry.record.cells where status.contains(.stored) {
      remove([entry.name(ofCell: name)])
    }
    entry.record.cells = [:]
    edited.insert(entry)
  }

  func remove(_ entry: ViewEntry) {
    removeCells(of: entry)
    edited.remove(entry)
    remove([entry.name])
  }

  func remove(_ names: some Sequence<String>) {
    for name in names { pending.updateValue(nil, forKey: name) }
  }

  /// Brings up to date what an entry says of its view's place and props.
  private func describe(_ entry: ViewEntry, findsTwins: Bool = false) {
    guard let view = entry.view else { return }
    var record = entry.record
    let place = view.place
    record.place = place
    if findsTwins, !record.hasTwins { record.hasTwins = view.twins.count > 1 }
    if record.hasTwins { record.build = build }
    // A row that has no twin is known by its key alone.
    let hasTraits = place.keys.isEmpty || record.hasTwins
    if hasTraits { record.traits = view.traits(hiding: secrets?.contains) }
    if record.hasTwins || place.keyHash != nil {
      (view.parent?.savedEntry ?? root).dependents.insert(entry)
    }
    if exchange(&entry.record, with: record) != record { edited.insert(entry) }
  }

  /// Describes every view afresh, for the next release, which may have to tell them apart.
  func describeAll(in tree: Tree) {
    var seen: Set<ViewEntry> = []
    for view in tree.viewsWithState {
      for view in sequence(first: view, next: \.parent) {
        guard let entry = view.savedEntry else { continue }
        guard seen.insert(entry).inserted else { break }
        if entry.record.place?.keys.isEmpty == true { describe(entry, findsTwins: true) }
      }
    }
  }

  /// Has everything written again, for a store that has lost the record.
  func markAllChanged(in tree: Tree) {
    var entries = marked
    for view in tree.viewsWithState {
      guard let entry = view.savedEntry else { continue }
      entries.insert(entry)
      for cell in view.cells where entry.record.cells[cell.name]?.contains(.stored) == true {
        markChanged(cell, as: [])
        coders[cell]?.lastHash = nil
      }
    }
    for entry in entries {
      edited.insert(entry)
      guard let view = entry.view else { continue }
      edited.formUnion(sequence(first: view, next: \.parent).compactMap(\.savedEntry))
    }
  }

  // MARK: Writing

  /// Encodes what has changed. An object that has changed out of sight gets `status`.
  func collect(givingObjects status: Status) {
    if secrets?.isOnPage ?? true != lackingSecrets.isOnPage {
      lackingSecrets.isOnPage.toggle()
      for cell in lackingSecrets.cells { markChanged(cell, as: []) }
    }
    let cells = exchange(&changed, with: [:])
    for (cell, status) in cells { write(cell, adding: status) }
    for (cell, coder) in objectCells where cells[cell] == nil { examineObjects(coder, status) }
    for view in exchange(&unexamined, with: []) where view.isMounted {
      for cell in view.cells where cell.storage?.isCommonBlank == false {
        writeFirstValue(of: cell, ifBlank: false)
      }
    }
    for cell in exchange(&outdatedFirstValues, with: []) where cell.view.isMounted {
      writeFirstValue(of: cell, ifBlank: true)
    }
    if !objectCells.isEmpty { dropCopiesOfSharedObjects() }
    markEffects()
    for entry in exchange(&rendered, with: []) {
      describe(entry)
      for dependent in entry.dependents { describe(dependent) }
    }
    for dependent in madeRoot?.dependents ?? [] { describe(dependent) }
    for entry in exchange(&edited, with: []) {
      entry.record.effects = entry.past?.unclaimedMarks ?? [:]
      for work in entry.works { entry.record.effects[work.name] = work.mark }
      if entry.works.isEmpty { marked.remove(entry) }
      // A record is made of numbers and strings, so it always encodes.
      pending[entry.name] = try? SavedValue(encoding: entry.record)
    }
  }

  func takeChanges() -> [String: SavedValue?] {
    exchange(&pending, with: [:])
  }

  private func examineObjects(_ coder: CellCoder, _ status: Status) {
    if !coder.objects.isEmpty {
      if (try? encodeSettled(coder))?.hashValue != coder.lastHash {
        write(coder.cell, adding: status)
      }
    } else if coder.hasChangedOutOfReach, !self.status(of: coder.cell).contains(.unsaveable) {
      write(coder.cell, adding: status)
    }
  }

  private func status(of cell: SavedCell) -> Status {
    cell.view.savedEntry?.record.cells[cell.name] ?? []
  }

  /// A restore would turn an object that is in two places into two objects. A view that was given the
  /// object gets it that way again, and any other has to start fresh.
  private func dropCopiesOfSharedObjects() {
    let holders = objectCells.values.filter { !$0.objects.isEmpty }
    func rank(_ coder: CellCoder) -> (Int, Int, String) {
      (coder.holdsGivenObject ? 1 : 0, -coder.objects.count, coder.cell.name)
    }
    var seen: Set<ObjectIdentifier> = []
    for coder in holders.sorted(by: { rank($0) < rank($1) }) {
      let shared = coder.objects.filter { !seen.insert(ObjectIdentifier($0)).inserted }
      guard let object = shared.first(where: ObjectWatch.canChange) else { continue }
      // It is written again once the object is its own.
      coder.lastHash = nil
      if coder.holdsGivenObject {
        store(nil, of: coder.cell, adding: [])
      } else {
        warn(.shared(coder.cell.title, type: type(of: object)))
        store(nil, of: coder.cell, adding: .unsaveable)
      }
    }
  }

  private func writeFirstValue(of cell: SavedCell, ifBlank: Bool) {
    guard status(of: cell).isEmpty, let value = try? encodeSettled(coder(of: cell)) else { return }
    if ifBlank || !value.isBlank { store(value, of: cell, adding: []) }
  }

  private func write(_ cell: SavedCell, adding status: Status) {
    // Most cells have nothing to remember between two writes.
    let coder = coders[cell] ?? CellCoder(cell)
    do {
      let value = try encodeSettled(coder)
      coder.lastHash = coder.objects.isEmpty ? nil : value?.hashValue
      store(value, of: cell, adding: status)
    } catch {
      // What a built-in view cannot save of its own, it can do without.
      guard cell.view.isAuthors else { return store(nil, of: cell, adding: []) }
      if !(error is HandlerWork.Entangled) { warn(.unsaveable(cell.title, because: error)) }
      coder.lastHash = nil
      store(nil, of: cell, adding: status.union(.unsaveable))
    }
    if coder.holdsObjects { coders[cell] = coder }
    if coder.holdsObjects || !objectCells.isEmpty {
      objectCells[cell] = coder.holdsObjects ? coder : nil
    }
  }

  private func store(_ encoded: SavedValue?, of cell: SavedCell, adding added: Status) {
    let old = status(of: cell)
    guard encoded != nil || !added.isEmpty || !old.isEmpty else { return }
    let coder = coders[cell]
    var status = old.subtracting([.stored, .unsaveable]).union(added)
    var value = encoded
    if let encoded, let secrets, let coder, coder.secrets != nil {
      value = coder.secrets?.filter(encoded, secrets: secrets)
      if value == encoded {
        lackingSecrets.cells.remove(cell)
      } else {
        lackingSecrets.cells.insert(cell)
      }
      if value != encoded, !secrets.isOnPage, cell.view.isAuthors { status.insert(.unsaveable) }
    }
    if value != nil { status.insert(.stored) }
    let entry = entry(of: cell.view)
    if let coder { value = value.map(coder.carryingRemainder) }
    if value != nil || old.contains(.stored) {
      pending.updateValue(value, forKey: entry.name(ofCell: cell.name))
    }
    // A view that goes and comes back during a restore is filled from this.
    entry.past?.values[cell.name] = try? value?.expanded()
    if entry.record.cells.updateValue(status, forKey: cell.name) != status { edited.insert(entry) }
  }

  /// Until there is state that an effect could spoil, nothing has to be said of any.
  private func markEffects() {
    guard savesFirstValues || lastNumber > 0 || unmarked.values.contains(where: \.hasWritten) else {
      return
    }
    for work in exchange(&unmarked, with: [:]).values {
      guard work.isRunning || work.hasWritten || !work.effect.isInPlainRow else { continue }
      let entry = entry(of: work.effect.view)
      work.entry = entry
      entry.works.append(work)
      marked.insert(entry)
      edited.insert(entry)
    }
  }
}

extension SavingProblem {
  fileprivate static func shared(_ title: String, type: Any.Type) -> Self {
    Self(
      "\(title) holds a \(type) that is in other state too. A restart would make two of it, and so "
        + "starts the view fresh. Keep the object in one place, and its id in the other.")
  }

  fileprivate static func unsaveable(_ title: String, because error: any Error) -> Self {
    let part = error as? ObjectWatch.Unsaveable
    let remedy =
      if let type = part?.type ?? (error as? NotSaveable)?.type {
        type is any Observable.Type
          ? "Make \(type) Codable, or keep it in a property of its own that is never replaced"
          : "Make \(type) Codable"
      } else if part != nil {
        "Others have its object too, so make that object where the property is declared"
      } else {
        "Mend its `encode(to:)`"
      }
    let view = title.prefix { $0 != "." }
    return Self(
      "\(title)\(part?.path ?? "") has changed and cannot be saved, so a restart starts \(view) and "
        + "the views in it fresh. \(remedy), or declare \(title) with `saved: false` if the view "
        + "can do without it.")
  }
}
