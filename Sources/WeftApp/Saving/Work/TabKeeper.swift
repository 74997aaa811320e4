/// Follows a tab's tree for its record: who changes which state, and whether that change counts.
final class TabKeeper: StateKeeper, SecretObserver {
  let ledger: StateLedger
  /// This is nil unless the tab is being restored.
  private(set) var restore: Restore?
  private(set) var isRefilling = false
  /// Whether a visitor's event has come, or a checkpoint.
  private(set) var hasNews = false
  private unowned let record: TabRecord

  /// The work whose job is running.
  private var current: (any FollowedWork)?
  private var handlers: [HandlerWork] = []
  /// The suspended handler whose changes the next flush renders.
  private var flushOwner: HandlerWork?
  /// Whether what changes until the end of the next flush is the visitor's doing.
  private var isVisitorsTurn = false
  /// Whether the visitor has done anything since objects were last looked at.
  private var hasVisitorsTurnPassed = false
  private var hasHadEvent = false
  /// The effects that are running again.
  private var refills: Set<ObjectIdentifier> = []
  /// The tasks whose ids are not the saved ones, and may yet become so, by their marks.
  private var heldTasks: [String: () -> Void] = [:]
  private var hasReportedLeftovers = (certain: false, all: false)
  /// What the cells were before an edit with a secret's text, for as long as its handlers run.
  private var beforeEdit: [SavedCell: SavedValue?]?

  init(record: TabRecord, build: Int, pageKey: @escaping (ViewSite) -> String?) {
    self.record = record
    ledger = StateLedger(build: build, pageKey: pageKey)
    ledger.encodeSettled = { [unowned self] in try HandlerWork.encode($0, without: handlers) }
  }

  private var tree: Tree? { ledger.bridge?.tree }
  var isRestoring: Bool { restore != nil }
  var hasObjects: Bool { !ledger.objectCells.isEmpty }
  var hasHalfDoneWork: Bool { handlers.contains(where: \.isHalfDone) }
  var hasCheckpoint: Bool { handlers.contains(where: \.hasCheckpoint) }

  /// The work that a change at this moment belongs to.
  private var author: (any FollowedWork)? {
    current ?? (tree?.isFlushing == true ? flushOwner : nil)
  }

  // MARK: Restoring

  func begin(_ restore: Restore) {
    self.restore = restore
    isRefilling = true
  }

  /// Whether effects that had ended are still at work, and may bring more views.
  var hasRefills: Bool { !refills.isEmpty }

  /// Drops the state that no view has come for.
  func finishRestore() {
    reportLeftovers(isSettled: true)
    restore.take()?.finish()
    record.noteChange()
  }

  private func reportLeftovers(isSettled: Bool) {
    guard isSettled ? !hasReportedLeftovers.all : !hasReportedLeftovers.certain else { return }
    hasReportedLeftovers = (true, isSettled)
    restore?.reportLeftovers(currentPage: record.currentPage(), isSettled: isSettled)
  }

  // MARK: Views

  func open(_ view: MountedView, canWait: Bool) -> Bool {
    ledger.watchObjects(of: view)
    guard restore?.open(view, canWait: canWait) ?? true else { return false }
    if ledger.noteMount(of: view, isLive: record.isLive) { record.noteChange() }
    return true
  }

  func willRender(_ view: MountedView, isAlone: Bool) {
    if let entry = view.savedEntry { ledger.noteRender(of: entry, isAlone: isAlone) }
  }

  func forget(_ view: MountedView) {
    let handler = author as? HandlerWork
    let mayReturn = restore != nil && (isRefilling || !hasHadEvent)
    if handler != nil || mayReturn { ledger.collectChanges(of: view) }
    guard let entry = ledger.forget(view) else { return }
    let parent = view.parent.map(\.savedEntry) ?? ledger.root
    // Until an event comes, a view that goes may be back once a task has loaded what it shows.
    if mayReturn, restore?.putBack(entry, in: parent) == true { return }
    let remove = { [unowned self] in
      restore?.dropWaiting(below: entry)
      ledger.remove(entry)
      record.noteChange()
    }
    if let handler { handler.onCommit.append(remove) } else { remove() }
  }

  // MARK: Changes

  func willSet(_ cell: SavedCell) {
    guard let storage = cell.storage else { return }
    if ledger.bridge?.secrets != nil { prepareForSecrets(cell) }
    noteChange(of: storage, in: cell) { storage.snapshot() }
  }

  func noteOtherFirstValue(of cell: SavedCell) {
    if ledger.noteOtherFirstValue(of: cell) { record.noteChange() }
  }

  /// `before` returns what puts the value back as it was.
  private func noteChange(
    of storage: any StateStorage, in cell: SavedCell, before: () -> () -> Void
  ) {
    let author = author
    let effect = author as? EffectWork
    if let effect, effect.run != .first, (storage as? any ObjectField)?.isNew != true,
      effect.spares(cell.view.savedEntry?.past?.restoredCells[cell.name])
    {
      return effect.shadow(storage, of: ledger.coder(of: cell), real: before)
    }
    for handler in handlers where handler !== author {
      handler.noteOthersChange(of: storage, before: before)
    }
    if let handler = author as? HandlerWork {
      handler.noteOwnChange(of: storage, in: cell, before: before)
    } else {
      var status: StateLedger.Status = effect == nil ? .changed : [.changed, .changedByEffect]
      if isVisitorsTurn || effect == nil && hasVisitorsTurnPassed && storage is any ObjectField {
        status.insert(.changedByVisitor)
      }
      ledger.markChanged(cell, as: status)
      effect.map(noteWrite)
    }
    record.noteChange()
  }

  private func noteWrite(by effect: EffectWork) {
    if !exchange(&effect.hasWritten, with: true), effect.needsMark {
      ledger.noteProgress(of: effect)
    }
  }

  /// Notes that a stored value is about to be set. Returns false if the change is to be seen only
  /// by the work that makes it, through `slot`.
  func willSetStored(_ slot: some StateStorage) -> Bool {
    guard let effect = author as? EffectWork else { return true }
    guard effect.run == .again else {
      noteWrite(by: effect)
      record.noteChange()
      return true
    }
    effect.shadow(slot, of: nil, real: slot.snapshot)
    return false
  }

  /// Runs `action` when what is being done counts: at once, or when its handler ends.
  func onceCommitted(_ action: @escaping () -> Void) {
    if let handler = author as? HandlerWork { handler.onCommit.append(action) } else { action() }
  }

  /// Finds the properties of objects that have changed since the last look.
  private func examineObjects() {
    for (cell, coder) in ledger.objectCells {
      for field in coder.editableFields() {
        if let putBack = field.takeChange() { noteChange(of: field, in: cell) { putBack } }
      }
    }
  }

  func noteEvent(isVisitors: Bool) {
    hasHadEvent = true
    isVisitorsTurn = isVisitors
    hasVisitorsTurnPassed = hasVisitorsTurnPassed || isVisitors
    hasNews = hasNews || isVisitors
    flushOwner = nil
    record.noteEvent()
  }

  func noteFlush() {
    guard let tree, tree.isStarted else { return }
    isVisitorsTurn = false
    isRefilling = false
    flushOwner = nil
    if hasObjects { record.noteChange() }
    guard restore != nil else { return }
    if refills.isEmpty {
      for start in exchange(&heldTasks, with: [:]).values { tree.enqueue(start) }
    }
    // These modules report something that may decide which views there are.
    let awaitsBrowser = ledger.bridge?.modules.contains(
      where: ["facts", "lazy", "resize"].contains)
    reportLeftovers(isSettled: tree.runningTasks == 0 && tree.isIdle && awaitsBrowser != true)
  }

  // MARK: Handlers and effects

  func followHandler() -> any FollowedWork {
    let handler = HandlerWork(keeper: self)
    handlers.append(handler)
    return handler
  }

  func follow(_ effect: EffectSite, start: @escaping ((any FollowedWork)?) -> Void) {
    func begin(_ run: EffectWork.Run, hasWritten: Bool = false) {
      let work = EffectWork(effect, run: run, hasWritten: hasWritten, keeper: self)
      if run == .again { refills.insert(ObjectIdentifier(work)) }
      if work.needsMark { ledger.noteProgress(of: work) }
      start(work)
    }
    guard effect.kind != .change else { return isRefilling ? begin(.again) : start(nil) }
    guard let restore else { return begin(.first) }
    let entry = effect.view.map(\.savedEntry) ?? ledger.root
    let name = entry?.past?.marks.isEmpty == false ? effect.name : ""
    guard let entry, let past = entry.past, let mark = past.marks[name],
      past.claimedMarks.insert(name).inserted || isRefilling
    else {
      let hasRun = restore.isFromVersion1 && effect.kind == .appearance
      return begin(!isRefilling ? .first : hasRun ? .again : .unknown, hasWritten: hasRun)
    }
    heldTasks["\(entry.number) \(name)"] = nil
    if mark.isRunning {
      begin(.first, hasWritten: mark.hasWritten)
    } else if mark.id != effect.idHash {
      heldTasks["\(entry.number) \(name)"] = { begin(.first) }
    } else {
      begin(
        restore.isRecovering && !mark.hasWritten ? .recovery : .again, hasWritten: mark.hasWritten)
    }
  }

  /// Runs one job of a handler or an effect, and puts what it changes down to that work.
  func run(_ job: () -> Void, as work: any FollowedWork) {
    let effect = work as? EffectWork
    // A refill has a flush to itself, so that what follows from it counts as a refill too.
    if effect?.run == .again { tree?.flush() }
    if effect?.run == .unknown, restore == nil { effect?.dropShadows() }
    examineObjects()
    let outer = exchange(&current, with: work)
    effect?.showShadows()
    job()
    examineObjects()
    for cell in effect?.hideShadows() ?? [] { ledger.markChanged(cell, as: .changed) }
    current = outer
    if let handler = work as? HandlerWork, handler.isHalfDone { flushOwner = handler }
    guard effect?.run == .again else { return }
    isRefilling = true
    tree?.flush()
  }

  func finish(_ handler: HandlerWork) {
    handlers.removeAll { $0 === handler }
    commit(handler)
    isVisitorsTurn = tree?.isIdle == false
    record.noteEvent()
  }

  func finish(_ effect: EffectWork) {
    effect.dropShadows()
    if effect.needsMark, effect.run != .again {
      ledger.noteProgress(of: effect)
      if effect.entry != nil { record.noteChange() }
    }
    refills.remove(ObjectIdentifier(effect))
    // The end of a task may be the last thing that the restore waits for.
    if restore != nil { tree?.requestCommit() }
  }

  func discard(_ effect: EffectWork) {
    if effect.entry != nil { record.noteChange() }
    ledger.discard(effect)
  }

  private func commit(_ handler: HandlerWork) {
    if flushOwner === handler { flushOwner = nil }
    for cell in handler.commit() { ledger.markChanged(cell, as: [.changed, .changedByVisitor]) }
  }

  // MARK: Saving

  /// Runs `save` with what the running handler has done so far counting.
  func checkpoint<Result>(_ save: () -> Result) -> Result {
    hasNews = true
    examineObjects()
    (current as? HandlerWork).map(commit)
    let effect = current as? EffectWork
    _ = effect?.hideShadows()
    defer { effect?.showShadows() }
    return save()
  }

  /// Encodes what has changed, for the next write.
  func collect() {
    examineObjects()
    let isVisitors = exchange(&hasVisitorsTurnPassed, with: false)
    ledger.collect(givingObjects: isVisitors ? [.changed, .changedByVisitor] : .changed)
  }

  /// Stores the scene values of handlers that will run on, since their page will not come back.
  func commitForLeaving() {
    for handler in handlers { for action in exchange(&handler.onCommit, with: []) { action() } }
  }

  func end() {
    record.end()
  }

  /// Lets go of the views, once the record has taken its last look at them.
  func close() {
    restore = nil
    heldTasks = [:]
    handlers = []
    flushOwner = nil
    ledger.close()
  }

  // MARK: Secrets

  /// Notes what a cell holds before a change that may bring a secret into it.
  private func prepareForSecrets(_ cell: SavedCell) {
    let coder = ledger.coder(of: cell)
    guard coder.secrets == nil || beforeEdit?.keys.contains(cell) == false else { return }
    let value = try? coder.encode()
    coder.secrets = coder.secrets ?? SecretFilter(harmless: value ?? .null)
    beforeEdit?.updateValue(value, forKey: cell)
  }

  func secretHandlersWillRun() {
    // A cell that was just set may have been given an object.
    collect()
    beforeEdit = [:]
    ledger.objectCells.keys.forEach(prepareForSecrets)
  }

  func secretHandlersDidRun() {
    guard let before = beforeEdit.take(), let secrets = ledger.bridge?.secrets, secrets.edit != nil
    else { return }
    for (cell, old) in before {
      let coder = ledger.coder(of: cell)
      if let new = try? coder.encode() {
        coder.secrets?.noteEdit(from: old, to: new, secrets: secrets)
      }
    }
  }
}
