/// Decides when the tabs of one event loop are encoded. An idle tab costs it an entry in a table.
final class Saver {
  /// A session that a drain or a takeover has closed, and that runs no event once it has ended.
  struct Closing {
    let sight: LastSight?
  }

  /// How long changes gather. The rest of the 250 ms is for the store.
  private static let interval = Duration.milliseconds(100)
  /// After this much encoding, the loop gets a turn for its sockets.
  private static let budget = Duration.milliseconds(2)
  private static let refreshInterval = Duration.seconds(15 * 60)
  private static let drainTime = Duration.seconds(5)
  /// How long a drain may spend on noting what pages look like.
  private static let sightTime = Duration.seconds(2)

  let archive: StateArchive
  let scheduler: any Scheduler
  private(set) var isDraining = false

  private let executor: SchedulerExecutor
  private var tabs: [ObjectIdentifier: TabState] = [:]
  private var due: [TabState] = []
  private var closings: [ObjectIdentifier: Closing] = [:]
  private var saving: Task<Void, Never>?
  private var refreshing: Task<Void, Never>?

  init(archive: StateArchive, scheduler: any Scheduler) {
    self.archive = archive
    self.scheduler = scheduler
    executor = SchedulerExecutor(scheduler)
  }

  func add(_ tab: TabState) {
    tabs[ObjectIdentifier(tab)] = tab
    if refreshing == nil { refreshing = executor.start(refresh) }
  }

  func remove(_ tab: TabState) {
    tabs[ObjectIdentifier(tab)] = nil
    guard tabs.isEmpty else { return }
    refreshing.take()?.cancel()
    saving.take()?.cancel()
    due = []
  }

  func saveSoon(_ tab: TabState) {
    due.append(tab)
    if saving == nil { saving = executor.start(save) }
  }

  @discardableResult
  func start(_ work: @escaping () async -> Void) -> Task<Void, Never> {
    executor.start(work)
  }

  /// Gives running handlers some time to end, then closes every session and waits for its state
  /// to be stored.
  func drain(waitsForHandlers: Bool) async {
    isDraining = true
    let clock = archive.clock
    let deadline = clock.now.advanced(by: Self.drainTime)
    // Later events are left to the next process, or a busy server's handlers would never all end.
    for tab in tabs.values { tab.session?.stopListening() }
    for claim in tabs.values.compactMap(\.claiming) { await claim.value }
    for tab in tabs.values { tab.saveIfDue() }
    await archive.flush()
    if waitsForHandlers { await wait(until: deadline) { tabs.values } }
    if waitsForHandlers, tabs.values.contains(where: \.isBusy) {
      archive.log.note(
        "Handlers that were still running after \(Self.drainTime) are cut short. Move long work "
          + "into a background task, or await `checkpoint` before it.", about: "drain")
    }
    let lastSight = clock.now.advanced(by: Self.sightTime)
    for (id, tab) in tabs {
      closings[id] = Closing(sight: clock.now < lastSight ? tab.session?.lastSight : nil)
      tab.session?.close(refusing: .stopping)
    }
    // A session first starts the events that it has received, a turn of the loop for each.
    for _ in 0..<1000 where !tabs.isEmpty { await Task.yield() }
    closings = [:]
    for tab in tabs.values { tab.end() }
    await archive.flush()
  }

  /// Ends a tab's session as a drain would, for another node to restore it.
  func giveUp(_ tab: TabState) {
    tab.session?.stopListening()
    start { [self] in
      let deadline = archive.clock.now.advanced(by: Takeovers.handlerTime)
      await tab.claiming?.value
      await wait(until: deadline) { [tab] }
      guard !tab.hasEnded, let session = tab.session else { return }
      closings[ObjectIdentifier(tab)] = Closing(sight: session.lastSight)
      session.close(refusing: .superseded)
    }
  }

  /// A page's last sight must come after all of its events, or the restored page would not match it.
  private func wait(
    until deadline: EnvironmentClock.Instant, for tabs: () -> some Sequence<TabState>
  ) async {
    while tabs().contains(where: { $0.isBusy || $0.session?.hasBacklog == true }),
      archive.clock.now < deadline
    {
      try? await archive.clock.sleep(for: .milliseconds(10))
    }
  }

  func takeClosing(of tab: TabState) -> Closing? {
    closings.removeValue(forKey: ObjectIdentifier(tab))
  }

  private func save() async {
    while !due.isEmpty, (try? await archive.clock.sleep(for: Self.interval)) != nil {
      let batch = due
      due = []
      var turnEnd = ContinuousClock.now + Self.budget
      for tab in batch {
        if ContinuousClock.now >= turnEnd {
          await Task.yield()
          turnEnd = .now + Self.budget
        }
        tab.saveIfDue()
      }
    }
    if !Task.isCancelled { saving = nil }
  }

  /// Keeps the records of idle tabs from expiring.
  private func refresh() async {
    while (try? await archive.clock.sleep(for: Self.refreshInterval)) != nil {
      for tab in tabs.values { tab.noteChange() }
    }
  }
}
