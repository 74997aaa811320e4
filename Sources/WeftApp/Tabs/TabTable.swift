/// The tabs of one event loop. Use it only on that loop, and await it from a task that stays there.
package final class TabTable {
  private static let parkingTime = Duration.seconds(30 * 60)
  /// How often the records of idle tabs are written, so that they do not expire.
  private static let refreshInterval = Duration.seconds(15 * 60)
  /// How long a stop may spend on noting what pages look like.
  private static let sightTime = Duration.seconds(2)
  /// How long a stop waits for tabs to encode their last changes.
  private static let encodingTime = Duration.seconds(60)

  let app: RunningApp
  let context: SessionContext
  let meter: SessionMeter
  let domains: DomainGroup
  /// This is nil if the app has no store.
  let saver: Saver?
  let unclaimed: ExpiryQueue
  let parked: ExpiryQueue
  /// The tabs in ``unclaimed``, by what claims them.
  var paintedTabs: [String: LiveTab] = [:]
  private(set) var isStopping = false
  /// The tabs that a socket has come for.
  private var tabs: [LiveTab.Key: LiveTab] = [:]
  /// The tabs that have ended and may still be at work, which a stop waits for too.
  private var finishing: [ObjectIdentifier: LiveTab] = [:]
  private var refresher: Task<Void, Never>?
  /// Waits for the first of the tabs' cookie sessions to expire, in milliseconds since 1970.
  private var cookieTimer: (time: Int, task: Task<Void, Never>)?

  init(_ app: RunningApp, scheduler: any Scheduler, meter: SessionMeter) {
    self.app = app
    self.meter = meter
    domains = DomainGroup(on: scheduler, caretaker: app.caretaker)
    context = SessionContext(
      scheduler: scheduler, environment: app.environment.values, meter: meter, report: app.report)
    saver = app.archive.map { Saver(archive: $0, scheduler: scheduler) }
    unclaimed = ExpiryQueue(
      lifetime: app.limits.claimTimeout, capacity: app.limits.unclaimedSessions, clock: app.clock,
      scheduler: scheduler)
    parked = ExpiryQueue(
      lifetime: Self.parkingTime, capacity: app.limits.parkedSessions, clock: app.clock,
      scheduler: scheduler)
  }

  private var finishingAndOpenTabs: [LiveTab] { Array(finishing.values) + tabs.values }
  var connectedCount: Int { tabs.values.count { !$0.isLoading } - parked.count }
  var polledCount: Int { tabs.values.count(where: \.isPolled) }

  subscript(key: LiveTab.Key) -> LiveTab? { tabs[key] }

  /// Makes a tab for the visitor of a request, with the stored values of the browser with this id.
  func makeTab(for request: Request, browser: String, in domain: Domain) async -> LiveTab {
    let archive = request.isReserved ? nil : app.archive
    let record = await archive?.record(ofBrowser: browser, isNew: request.browser == nil)
    let visitor = Visitor(session: request.session)
    let tab = LiveTab(in: self, domain: domain, visitor: visitor, browser: record)
    tab.navigator.region = Region(of: request)
    return tab
  }

  func insert(_ tab: LiveTab, for key: LiveTab.Key) {
    tabs[key] = tab
    guard saver != nil, refresher == nil else { return }
    refresher = SchedulerExecutor(context.scheduler).start { [self] in
      while (try? await app.clock.sleep(for: Self.refreshInterval)) != nil {
        forEachTab { $0.record?.noteChange() }
      }
    }
  }

  func remove(_ tab: LiveTab) {
    if let key = tab.key, tabs[key] === tab { tabs[key] = nil }
    if tab.domain.death == nil { finishing[ObjectIdentifier(tab)] = tab }
  }

  /// Lets go of a tab that has ended, and has no work left.
  func forget(_ tab: LiveTab) {
    finishing[ObjectIdentifier(tab)] = nil
  }

  /// Has `work` done for each tab, in that tab's domain. It is done once the caller has yielded.
  private func forEachTab(_ work: @escaping (LiveTab) -> Void) {
    for tab in tabs.values { tab.domain.scheduleConfined { work(tab) } }
  }

  /// Makes sure that ``checkCookies()`` is called no later than just after this time.
  func checkCookies(at time: Int) {
    guard time < cookieTimer?.time ?? .max else { return }
    // Looking at every tab costs too much to do for each cookie of a run that expires one by one.
    let delay = Duration.milliseconds(max(time - app.gatekeeper.keyring.now, 1000))
    let task = SchedulerExecutor(context.scheduler).start { [self] in
      if (try? await app.clock.sleep(for: delay)) != nil { checkCookies() }
    }
    exchange(&cookieTimer, with: (time, task))?.task.cancel()
  }

  /// Ends the links of the tabs whose cookie sessions have expired.
  package func checkCookies() {
    guard let timer = cookieTimer.take() else { return }
    timer.task.cancel()
    forEachTab { $0.endLinkIfExpired() }
  }

  /// Reports the state that cannot be saved, without waiting for the next save.
  package func examineState() {
    forEachTab { $0.record?.examine() }
  }

  /// Writes every tab's state as a stop would, but leaves the tabs open.
  package func saveNow() {
    forEachTab { $0.record?.confirm() }
  }

  // MARK: Stopping

  /// Gives running handlers some time to end, then ends every tab and waits until it is stored.
  func stop(handlerTime: Duration) async {
    isStopping = true
    let deadline = app.clock.now.advanced(by: handlerTime)
    // Later events are left to the next process, or a busy server's handlers would never all end.
    for tab in tabs.values where tab.isLoading { tab.end() }
    forEachTab { $0.session?.stopListening() }
    // Idle tabs write too. If the store has lost a record, its tab finds out while it still lives.
    saveNow()
    await Task.yield()
    var users: Set<String> = []
    for case let signIn? in tabs.values.map(\.signIn) where users.insert(signIn.user).inserted {
      if app.archive?.store.isFailing == false { await app.gatekeeper.signOuts.confirm(signIn) }
    }
    await app.archive?.store.flush()
    // The news of a loss may still be in the loop's queue.
    await Task.yield()

    func unfinishedWork() -> [Activity] { finishingAndOpenTabs.flatMap(\.unfinishedWork) }
    await wait(atMost: app.clock.now.duration(to: deadline)) { unfinishedWork().isEmpty }
    let cut = unfinishedWork()
    if !cut.isEmpty, handlerTime > .zero {
      app.archive?.store.report(.cutShort(cut, after: handlerTime))
    }
    let stuck = Set(
      finishingAndOpenTabs.filter { $0.domain.activity != nil }.map(ObjectIdentifier.init))
    let sightDeadline = app.clock.now.advanced(by: Self.sightTime)
    for tab in tabs.values {
      tab.endCleanly(refusing: .stopping) { [clock = app.clock] in clock.now < sightDeadline }
    }
    let closing = finishingAndOpenTabs
    await Task.yield()
    // A session starts the events that it has taken before it unmounts and writes its record.
    await wait(atMost: .seconds(1)) { closing.allSatisfy { $0.record?.isDone != false } }
    for tab in closing { tab.domain.perform { tab.record?.end() } }
    await Task.yield()
    // Encoding a large state may go on beside the loop, as any slow work does.
    await wait(atMost: Self.encodingTime) {
      closing.allSatisfy { $0.record?.isDone != false || stuck.contains(ObjectIdentifier($0)) }
    }
    endAll()
    await Task.yield()
    await app.archive?.store.flush()
  }

  /// Ends every tab at once, and every timer.
  package func endAll() {
    for tab in tabs.values { tab.end() }
    unclaimed.endAll()
    parked.endAll()
    refresher.take()?.cancel()
    cookieTimer.take()?.task.cancel()
    saver?.stop()
    finishing = [:]
  }

  /// Returns whether `condition` came to hold in time.
  @discardableResult
  func wait(atMost limit: Duration, until condition: @escaping () -> Bool) async -> Bool {
    if limit > .zero, !condition() {
      _ = await app.clock.withLimit(limit) { [clock = app.clock] in
        while !condition(), (try? await clock.sleep(for: .milliseconds(10))) != nil {}
      }
    }
    return condition()
  }
}

extension SavingProblem {
  fileprivate static func cutShort(_ work: [Activity], after time: Duration) -> Self {
    let counts = Dictionary(work.map { ($0.description, 1) }, uniquingKeysWith: +)
    let names = counts.sorted { $0.value > $1.value }.prefix(10).map { "\($0.key) (\($0.value))" }
    return Self(
      "Handlers that were still running after \(time) are cut short: \(names.joined(separator: ", ")). "
        + "Raise --drain-time, move long work into a background task, or await `checkpoint` first.")
  }
}
