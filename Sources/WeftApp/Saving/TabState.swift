/// The saved side of one page's session: what has changed, and the record that it goes to.
final class TabState {
  private enum Phase {
    /// No socket has come, so nothing is written.
    case unclaimed
    case live
    /// A write has failed, and the next waits.
    case resting
    case ended
  }

  /// With a refresh every 15 minutes, a record outlasts its tab by 45 or more.
  static let lifetime = Duration.seconds(60 * 60)

  let saver: Saver
  weak var session: Session?
  /// Set at the first mount. It outlasts ``session``, which is nil while that is being released.
  var tree: Tree?
  var bridge: BrowserBridge?
  var ledger = CellLedger()
  var storage: TabStorage
  var header = TabHeader()
  /// Nil if the tab could never ask for its state again, as when its browser refuses cookies.
  var key: String?
  var owner: Int?
  var document = 0
  /// Held from the start of a restore until the page has connected.
  var permit: RestoreGate.Permit?
  private(set) var claiming: Task<Void, Never>?

  private var phase = Phase.unclaimed
  /// When the oldest change that has not been encoded was made.
  private var changedSince: EnvironmentClock.Instant?

  init(saver: Saver, browser: BrowserValues) {
    self.saver = saver
    storage = TabStorage(browser: browser)
  }

  var archive: StateArchive { saver.archive }
  var isBusy: Bool { tree?.runningHandlers ?? 0 > 0 }
  var hasStarted: Bool { phase != .unclaimed }
  var hasEnded: Bool { phase == .ended }

  func show(_ page: LoadedPage) {
    ledger.page = (page.identities.last?.key ?? "", page.identities.count - 1)
  }

  /// Starts saving. Call it just before the session connects.
  func start() {
    guard phase == .unclaimed else { return }
    phase = .live
    saver.add(self)
    startStorage()
    watchRestore()
    guard let key else { return }
    archive.takeovers?.hold(key, by: ObjectIdentifier(self)) {
      [tab = Confined(self), scheduler = saver.scheduler] in
      scheduler.schedule { tab.value.saver.giveUp(tab.value) }
    }
    ledger.startExamining()
    if owner == nil { claim() }
    if changedSince.take() != nil { noteChange() }
  }

  func noteChange() {
    guard changedSince == nil, phase != .ended else { return }
    changedSince = archive.clock.now
    if phase == .live { saver.saveSoon(self) }
  }

  func saveIfDue() {
    guard changedSince != nil, phase == .live, key != nil else { return }
    if owner == nil { claim() } else { save() }
  }

  /// Returns once the state as it is has been stored.
  func checkpoint() async throws {
    if owner == nil, key != nil, phase != .ended {
      claim()
      await claiming?.value
    }
    guard phase != .ended else { throw SavingProblem("The page's session has ended.") }
    guard key != nil else { throw SavingProblem("The browser has no cookie to save state by.") }
    guard archive.outlastsProcess else {
      throw SavingProblem(
        "The data folder cannot be written, so a crash would lose the state. Name another with "
          + "--data-dir.")
    }
    ledger.saveInitialValues()
    for _ in 0..<2 where try await store() { return }
    throw SavingProblem("The session store keeps losing this page's state.")
  }

  /// Saves, and waits for the store. Returns false if the record turned out to be gone.
  @discardableResult
  func store() async throws -> Bool {
    guard owner != nil else { throw SavingProblem("The session store cannot be reached.") }
    return try await archive.wait(atMost: .seconds(5)) { end in
      save { outcome in
        switch outcome {
        case .stored: end(.success(true))
        case .incomplete: end(.success(false))
        case .refused: end(.failure(SavingProblem("The page has moved to another process.")))
        case .failed(let problem): end(.failure(problem))
        }
      }
    }
  }

  /// Encodes all that has changed as one write, so that the record is always of one moment.
  func save(then completion: (@Sendable (StoreWriter.Outcome) -> Void)? = nil) {
    guard let key, let owner else { return }
    var unencoded: SavingProblem?
    var values = ledger.takeChanges(secrets: bridge?.secrets) { [archive] cell in
      unencoded = archive.log.note(
        "\(cell.title) does not encode, so it is not saved. Mend its `encode(to:)`, or declare "
          + "it with `saved: false`.", about: "encode \(cell.title)")
    }
    values.merge(storage.takeSceneChanges()) { $1 }
    if hasStarted, let session {
      (header.epoch, header.event) = session.position
      header.isBusy = session.tree.runningHandlers > 0
    }
    values.updateValue(try? SavedValue(encoding: header), forKey: TabHeader.name)

    let (tab, scheduler, names) = (Confined(self), saver.scheduler, Array(values.keys))
    let finish: @Sendable (StoreWriter.Outcome) -> Void = { [unencoded] outcome in
      if case .stored = outcome {
        return completion?(unencoded.map(StoreWriter.Outcome.failed) ?? outcome) ?? ()
      }
      scheduler.schedule { tab.value.take(outcome, of: names) }
      completion?(outcome)
    }
    archive.writer.submit(
      .init(
        key: key, owner: owner, values: values, lifetime: Self.lifetime,
        since: changedSince.take() ?? archive.clock.now, completions: [finish]))
  }

  /// Has the names in a record removed, unless the tab writes them again.
  func discard(_ names: some Sequence<String>) {
    ledger.removed.formUnion(names)
  }

  private func take(_ outcome: StoreWriter.Outcome, of names: [String]) {
    guard phase != .ended else { return }
    if case .refused = outcome {
      owner = nil
      if let key = key.take() { archive.takeovers?.release(key, by: ObjectIdentifier(self)) }
      return session?.close(refusing: .superseded) ?? ()
    }
    ledger.resend(after: names)
    storage.resendScene()
    if case .failed = outcome { rest() } else { noteChange() }
  }

  private func rest() {
    guard phase == .live else { return }
    phase = .resting
    saver.start { [self] in
      try? await archive.clock.sleep(for: .seconds(2))
      guard phase == .resting else { return }
      (phase, changedSince) = (.live, nil)
      noteChange()
    }
  }

  /// A tab with no socket may be live on another node by now, so it takes nothing from there.
  private func claim() {
    guard claiming == nil, let key else { return }
    guard let session, session.isConnected || session.position.epoch == 0 else { return rest() }
    claiming = saver.start { [self] in
      let claim = try? await archive.claim(key, lifetime: Self.lifetime)
      claiming = nil
      guard let claim else { return rest() }
      owner = claim.owner
      discard(claim.names)
      if changedSince != nil || !claim.names.isEmpty { save() }
    }
  }

  /// Returns whether the session has ended in a drain or a takeover, with no handler cut short.
  private func markCleanEnd() -> Bool {
    guard let closing = saver.takeClosing(of: self), let session, !isBusy else { return false }
    let (epoch, event) = session.position
    let end = TabHeader.CleanEnd(
      document: document, epoch: epoch, event: event, sight: closing.sight)
    header.cleanEnds = (header.cleanEnds ?? []) + [end]
    return true
  }

  private func saveLast() {
    (header.strikes, header.doubts) = (0, 0)
    save()
  }

  func end() {
    guard phase != .ended else { return }
    let hasNews = markCleanEnd() || changedSince != nil || phase == .resting || ledger.hasObjects
    if hasNews || header.strikes + header.doubts > 0 { saveLast() }
    if let key { archive.takeovers?.release(key, by: ObjectIdentifier(self)) }
    permit.take()?.release()
    (phase, ledger, tree) = (.ended, CellLedger(), nil)
    storage.end(for: self)
    saver.remove(self)
  }
}
