/// The saved side of one tab. It restores the tab's state, follows its changes and writes them.
final class TabRecord {
  private enum Phase {
    /// The tab is not live yet, so its changes are only noted.
    case waiting
    case saving(Session)
    /// The session closes on purpose and runs no more events. It ended with this look.
    case closingCleanly(Session, sight: LastSight?)
    case ended
  }

  /// What a restored page is told.
  private struct Restored {
    var mayHaveLostEvent: Bool
    var hasToldVisitor = false
    /// Views that read the restoration depend on this.
    var signal: TrackedValue<Void>?
  }

  /// With a refresh every 15 minutes, a record outlasts its tab by 45 or more.
  private static let lifetime = Duration.seconds(60 * 60)
  /// How long after a restore a view can mount and still find its state.
  private static let mountTime = Duration.seconds(10)

  let storage: TabStorage
  let domain: Domain
  private let saver: Saver
  private var phase = Phase.waiting
  /// This is nil if the tab could never ask for its state again, as when it refuses cookies.
  private var record: Record?
  private var header = TabHeader()
  /// This is nil once the tab has ended.
  private var keeper: TabKeeper?
  /// Gives the key of the page that the tab shows.
  let currentPage: () -> String?
  private var document = 0
  private var hasValuesToRestore = false
  /// The tab's place among the restores that are under way.
  private var permit: RestoreQueue.Permit?
  /// When the oldest change that has not been encoded was made.
  private var changedSince: EnvironmentClock.Instant?
  /// Whether the store keeps the views as another release left them, which it does until the
  /// visitor acts. A rollback then finds what this release could not use.
  private var keepsOldViews = false
  private var size = RecordSize()
  private var splitValues = SplitValues()
  /// The changes that the record has no room for. They wait until the state has shrunk.
  private var excess: [String: SavedValue?] = [:]
  /// What the last save had to leave out.
  private var problem: SavingProblem?
  private var restored: Restored?
  private var restoreTimer: Task<Void, Never>?
  /// The record's values, in a tab that is recorded. They follow each save only for a trail.
  private var loggedValues: [String: SavedValue]?
  /// Whether the store has been given the tab's last write. The loop may read this.
  private(set) var isDone = false

  init(
    saver: Saver, domain: Domain, browser: Record, cookies: CookieSession,
    pageKey: @escaping (ViewSite) -> String?,
    currentPage: @escaping () -> String?
  ) {
    self.saver = saver
    self.currentPage = currentPage
    self.domain = domain
    storage = TabStorage(
      browser: browser, cookies: cookies, archive: saver.archive, scheduler: domain)
    keeper = TabKeeper(record: self, build: saver.archive.build, pageKey: pageKey)
    storage.keeper = keeper
    keeper?.ledger.warn = { [unowned self] in
      problem = archive.warnsEarly ? store.report($0) : $0
    }
  }

  var isLive: Bool { session != nil }
  private var archive: Archive { saver.archive }
  private var store: RecordStore { saver.archive.store }
  private var hasEnded: Bool { if case .ended = phase { true } else { false } }

  private var session: Session? {
    switch phase {
    case .saving(let session), .closingCleanly(let session, _): session
    case .waiting, .ended: nil
    }
  }

  /// Adds to the views' environment what they are saved through.
  func prepare(_ environment: inout EnvironmentValues) {
    environment.stateKeeper = keeper
    environment.tabRecord = self
    environment.bridge?.secretObserver = keeper
    storage.bridge = environment.bridge
    keeper?.ledger.bridge = environment.bridge
  }

  var restoration: Restoration? {
    guard let restored else { return nil }
    if domain.isCurrent, let tree = storage.bridge?.tree {
      self.restored?.signal = restored.signal ?? TrackedValue((), in: tree)
      _ = self.restored?.signal?.value
    }
    return Restoration(mayHaveLostEvent: restored.mayHaveLostEvent)
  }

  /// Tells the visitor, and the views that ask, that something which the visitor did is gone.
  private func tellOfLoss() {
    guard restored?.hasToldVisitor == false else { return }
    restored?.hasToldVisitor = true
    restored?.mayHaveLostEvent = true
    if isLive { sendLossNotice() }
  }

  private func sendLossNotice() {
    storage.bridge?.send(RestorePoint.lossCommand, in: "rebuild")
    if let signal = restored?.signal { storage.bridge?.tree?.enqueue { signal.value = () } }
  }

  // MARK: Opening

  /// Opens the record of a document that is new. It starts with the scene of the document that the
  /// same browser tab showed before.
  func open(for hello: ClientMessage.Hello, request: Request) async {
    guard let browser = request.browser else { return }
    // Two first visits at once each set a cookie, and the browser keeps the later.
    if storage.browser.key != RecordStore.key("browser", browser) {
      storage.browser = await archive.record(ofBrowser: browser, isNew: false)
    }
    // The store reports a failure to read, and the tab then starts with an empty scene.
    let key = RecordStore.key("tab", browser, hello.previousTab)
    let isWanted: @Sendable (String) -> Bool = { !Restore.holdsViews($0) }
    let values = hello.previousTab.isEmpty ? nil : try? await store.read(key, where: isWanted)
    attach(to: browser, hello: hello, request: request)
    // Signing in often is a trip to another site, so the scene of a visitor who was nobody stays.
    guard let values, let before = Self.header(in: values),
      [nil, header.user].contains(before.user)
    else { return }
    storage.takeScene(from: values)
    if storage.markSceneChanged() { noteChange() }
  }

  /// Claims the record of a document that has been live before, and takes its values.
  ///
  /// - Returns: The record's header, or nil if nothing is restored.
  /// - Throws: If the record could not be read. It then stays as it is, for the tab's next try.
  func claim(for hello: ClientMessage.Hello, request: Request, browser: String) async throws
    -> TabHeader?
  {
    let record = attach(to: browser, hello: hello, request: request)
    try await waitForTurn(isAlone: false)
    await archive.takeovers?.ask(for: record.key)
    guard !hasEnded else { throw CancellationError() }
    let pieces = try await record.claim()
    let claimed = splitValues.join(pieces)
    if !storage.browser.isRead { await storage.browser.refresh() }
    guard storage.browser.isRead, let keeper else { throw CancellationError() }
    let values = claimed.compactMapValues { $0 }
    let found = Self.header(in: values)
    guard let saved = found, saved.user == header.user, !saved.crashesWhenRestored else {
      restored = Restored(mayHaveLostEvent: hello.lastEvent > 0)
      if found?.crashesWhenRestored == true {
        store.report(.restoreCrashes)
        tellOfLoss()
      }
      keeper.ledger.remove(claimed.keys)
      noteChange()
      return nil
    }
    _ = size.admit(pieces)
    restored = Restored(mayHaveLostEvent: saved.mayLack(eventOf: hello))
    if saved.isHalfDone == true { tellOfLoss() }
    let restore = Restore(claimed, header: saved, into: keeper.ledger) { [store] in store.report($0)
    }
    restore.onLoss = { [unowned self] in tellOfLoss() }
    keeper.begin(restore)
    storage.takeScene(from: values)
    header = saved
    header.format = TabHeader.currentFormat
    header.cleanEnds = saved.cleanEnd(for: hello).map { [$0] }
    hasValuesToRestore = values.count > 1
    if domain.journal != nil { loggedValues = values }
    return saved
  }

  /// Stores that the claimed state is about to be mounted, so that the next process can tell if
  /// that ends in a crash. Call it after the loader, whose slowness says nothing about the state.
  ///
  /// Where traps are contained there is no need, since such a tab costs nobody else anything.
  func noteRestoreAttempt() async throws {
    guard hasValuesToRestore, !Traps.areContained else { return }
    // Alone, a second crash is this tab's own doing and not that of one restored beside it.
    if header.failedRestores > 0 { try await waitForTurn(isAlone: true) }
    guard !hasEnded else { return }
    header.failedRestores += 1
    save()
    // A store that cannot be written reports that, and must not keep the visitor from their state.
    _ = try? await record?.waitUntilStored()
  }

  @discardableResult
  private func attach(to browser: String, hello: ClientMessage.Hello, request: Request) -> Record {
    // The browser's id is in the key, so no other browser can so much as name this record.
    let key = RecordStore.key("tab", browser, hello.tab)
    let record = store.record(key, lifetime: Self.lifetime, onConflict: .giveUp)
    self.record = record
    header.user = request.session.storedSignIn.map { RecordStore.digest($0.id) }
    document = hello.document
    return record
  }

  private static func header(in values: [String: SavedValue]) -> TabHeader? {
    // Without a header nobody knows whose the state is, so a damaged one counts as none.
    try? values[TabHeader.name]?.decoded(as: TabHeader.self)
  }

  private func waitForTurn(isAlone: Bool) async throws {
    permit.take()?.release()
    permit = await archive.restores.enter(isAlone: isAlone)
    if hasEnded { permit.take()?.release() }
    if permit == nil { throw HTTPError(.serviceUnavailable) }
  }

  // MARK: Saving

  /// Starts saving, just before the session connects.
  ///
  /// `onTaken` is called if another process takes the record, and `onAsked` if one asks for it.
  func start(_ session: Session, onTaken: @escaping () -> Void, onAsked: @escaping () -> Void) {
    phase = .saving(session)
    storage.start { [unowned self] in
      noteChange()
      // The visitor may be on the way to the page that will ask for the value.
      domain.scheduleConfined(saveIfChanged)
    }
    guard let record else { return }
    let hear = Confined { [self] (event: Record.Event) in
      if case .taken = event { return onTaken() }
      keepsOldViews = false
      keeper?.finishRestore()
      splitValues.startAfresh()
      keeper?.ledger.markAllChanged(in: session.tree)
      storage.markSceneChanged()
      storage.browser.confirm()
      noteChange()
    }
    record.addListener(self) { [domain] event in domain.schedule { hear.value(event) } }
    archive.takeovers?.hold(record.key, by: ObjectIdentifier(self)) {
      [domain, ask = Confined(onAsked)] in
      domain.schedule { ask.value() }
    }
    record.claimSoon()
    keeper?.ledger.findObjects(in: session.tree.viewsWithState.flatMap(\.cells))
    if restored?.hasToldVisitor == true { sendLossNotice() }
    if changedSince.take() != nil { noteChange() }
    // Only a tab under suspicion keeps others waiting while it proves itself.
    if header.failedRestores < 2 { permit.take()?.release() }
    if header.failedRestores > 0 { SchedulerExecutor(domain).start(clearSuspicion) }
    guard keeper?.isRestoring == true else { return }
    // The store may hold views that have not mounted, or that have to move.
    noteChange()
    restoreTimer = SchedulerExecutor(domain).start(finishRestore)
  }

  /// Notes that an event has come, or that one of its handlers has ended.
  func noteEvent() {
    header.cleanEnds = nil
    if record != nil, let tree = session?.tree { keeper?.ledger.saveFirstValues(in: tree) }
    noteChange()
  }

  func noteChange() {
    guard changedSince == nil, !hasEnded else { return }
    changedSince = store.clock.now
    if session != nil, record != nil { saver.saveSoon(self) }
  }

  func saveIfChanged() {
    if changedSince != nil, session != nil { save() }
  }

  /// Encodes all that has changed as one write, so that the record is always of one moment.
  func save() {
    guard let record, let keeper else { return }
    keeper.collect()
    keepsOldViews = !keeper.hasNews && (keepsOldViews || keeper.restore?.hasMisfit == true)
    let changes = keepsOldViews ? [:] : keeper.ledger.takeChanges()
    if domain.journal?.keepsTrail == true {
      if loggedValues == nil { loggedValues = [:] }
      for (name, value) in changes { loggedValues?[name] = value }
    }
    var values = keepsOldViews ? [:] : pieces(of: changes)
    values.merge(storage.takeSceneChanges()) { $1 }
    let hadExcess = !excess.isEmpty
    values.merge(exchange(&excess, with: [:])) { newer, _ in newer }
    if !size.admit(values, within: archive.sizeLimits.tab) {
      excess = exchange(&values, with: [:])
      problem = store.report(.tooLarge(limit: archive.sizeLimits.tab))
      if !hadExcess { storage.bridge?.send(RestorePoint.lossCommand, in: "rebuild") }
    }
    if let session {
      header.epoch = session.position.epoch
      header.event = session.position.event
      header.isBusy = !session.tree.runningHandlers.isEmpty
      header.isHalfDone = keeper.hasHalfDoneWork || !excess.isEmpty ? true : nil
      header.hasCheckpoint = keeper.hasCheckpoint ? true : nil
    }
    values[TabHeader.name] = header.savedValue
    record.write(values, since: changedSince.take())
  }

  /// Returns what has to be written for these changes to views and their cells.
  private func pieces(of changes: [String: SavedValue?]) -> [String: SavedValue?] {
    // Differences are not counted, and near the limit they could hide that it has been passed.
    if size.total > archive.sizeLimits.tab / 2 || !excess.isEmpty { splitValues.startAfresh() }
    var pieces: [String: SavedValue?] = [:]
    for (name, value) in changes {
      do { try splitValues.store(value, as: name, in: &pieces) } catch {
        problem = store.report(.failsToEncode(name.drop { $0 != "." }.dropFirst()))
      }
    }
    return pieces
  }

  /// Reports what the next save would, without writing.
  func examine() {
    if isLive { keeper?.collect() }
  }

  /// Writes even what has not changed, so that the tab finds out if the store has lost anything.
  func confirm() {
    if let tree = session?.tree { keeper?.ledger.describeAll(in: tree) }
    save()
    storage.browser.confirm()
  }

  /// Returns once the state as it is has been stored.
  func checkpoint() async throws {
    guard !hasEnded else { throw SavingProblem("The page's session has ended.") }
    guard let record else { throw SavingProblem("The browser has no cookie to save state by.") }
    guard archive.outlastsProcess else {
      throw SavingProblem(
        "The data folder cannot be written, so a crash would lose the state. Name another with "
          + "--data-dir.")
    }
    if let tree = session?.tree { keeper?.ledger.saveFirstValues(in: tree) }
    for _ in 0..<2 where !hasEnded {
      problem = nil
      keeper?.checkpoint(save)
      let problem = problem
      guard try await record.waitUntilStored() else { continue }
      if let problem { throw problem } else { return }
    }
    throw SavingProblem("The session store keeps losing this page's state.")
  }

  /// Stores that the restored page has lived through its first render and the start of its tasks.
  private func clearSuspicion() async {
    await Task.yield()
    header.failedRestores = 0
    save()
    guard let permit = permit.take() else { return }
    await record?.finishWriting()
    permit.release()
  }

  /// Drops the state that no view has come for, once no task that had ended is still at work.
  private func finishRestore() async {
    repeat {
      guard (try? await store.clock.sleep(for: Self.mountTime)) != nil else { return }
    } while keeper?.hasRefills == true
    keeper?.finishRestore()
  }

  // MARK: In a log

  /// Tells a log of the state that the tab starts from: what it is restored from, or its scene.
  func describeStart(in setting: inout PatchLog.Setting) {
    guard setting.origin == nil else { return }
    let values = keeper?.isRestoring == true ? loggedValues : nil
    let state = values ?? storage.sceneValues
    guard !state.isEmpty, let text = try? LoggedState.text(of: state) else { return }
    setting.state = text
    setting.origin = values == nil ? nil : .restore
    if domain.journal?.keepsTrail != true { loggedValues = nil }
  }

  /// Saves a tab that keeps a trail, and returns all of its record's values.
  func copyState() -> [String: SavedValue] {
    if let tree = session?.tree { keeper?.ledger.describeAll(in: tree) }
    save()
    var values = (loggedValues ?? [:]).merging(storage.sceneValues) { $1 }
    values[TabHeader.name] = header.savedValue
    return values
  }

  // MARK: Ending

  /// Notes that the session is about to close, and will run no event that it has not taken.
  func prepareCleanEnd(sight: LastSight?) {
    if let session { phase = .closingCleanly(session, sight: sight) }
  }

  /// Writes what is left. Ending twice is harmless.
  func end() {
    guard !hasEnded else { return }
    if session?.hasLeft == true { keeper?.commitForLeaving() }
    var hasNews = isLive && (changedSince != nil || keeper?.hasObjects == true)
    if case .closingCleanly(let session, let sight) = phase, session.tree.runningHandlers.isEmpty {
      let (epoch, event) = session.position
      let end = TabHeader.CleanEnd(document: document, epoch: epoch, event: event, sight: sight)
      header.cleanEnds = (header.cleanEnds ?? []) + [end]
      hasNews = true
    }
    // A tab that ends in good order has not crashed the process.
    if hasNews || header.failedRestores > 0 {
      header.failedRestores = 0
      save()
    }
    abandon()
    storage.end()
    restored?.signal = nil
    keeper.take()?.close()
    phase = .ended
  }

  /// Lets go of the store, and writes nothing more. It reads no state, so a dead tab may call it.
  func abandon() {
    if let record, let takeovers = archive.takeovers {
      store.start { [tab = ObjectIdentifier(self)] in
        await record.finishWriting()
        takeovers.release(record.key, by: tab)
      }
    }
    record.take()?.removeListener(self)
    storage.browser.removeListener(storage)
    permit.take()?.release()
    restoreTimer?.cancel()
    withLoop { isDone = true }
  }
}

extension SavingProblem {
  fileprivate static func tooLarge(limit: Int) -> Self {
    Self(
      "A tab's state is no longer saved, since it takes more than \(limit) bytes. Declare large data "
        + "with `saved: false`, or raise `limits.savedTabSize`.")
  }

  fileprivate static func failsToEncode(_ property: Substring) -> Self {
    Self(
      "An element in the state `\(property)` cannot be saved, so a restart starts its view fresh. "
        + "Make its type Codable, or mend its `encode(to:)`.")
  }

  fileprivate static let restoreCrashes = Self(
    "A tab's saved state was discarded, because restoring it keeps ending in a crash. Look for a "
      + "trap in the views that it restores.")
}
