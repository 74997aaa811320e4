/// The server's side of a ``TestPage``: an app on a test scheduler and a virtual clock.
final class TestServer {
  let scheduler = TestScheduler()
  let clock: VirtualClock
  private(set) var notes: [SessionTap.Note] = []
  private(set) var header = PatchLog(url: "", start: 0)
  /// In a replay: the time to tell at each read of the clock since the last event or timer.
  var recordedReads: [Int: Duration] = [:]

  private let problems = Locked<[any Error]>([])
  private var running: RunningApp?
  private var host: PageHost?
  private var session: Session?

  init(clock: VirtualClock) {
    self.clock = clock
  }

  func start(
    _ app: some App, startsUp: Bool, configure: (inout AppEnvironment) throws -> Void
  ) async throws {
    var environment = AppEnvironment()
    environment.clock = clock.clock
    if startsUp { try await app.startUp(&environment) }
    try configure(&environment)
    let running = RunningApp(app, environment: environment) { [problems] problem in
      problems.withLock { $0.append(problem) }
    }
    if startsUp { self.running = running }
    host = PageHost(running, scheduler: scheduler, watcher: Watcher(server: self))
  }

  /// Closes the session, if any, and starts the log again for a new one.
  func replaceSession(with session: Session, headers: HTTPHeaders) {
    closeSession()
    (self.session, notes) = (session, [])
    withSession { $0.allowNavigation(headers: headers) }
  }

  /// Runs `work` on the session, and then all that it schedules.
  @discardableResult
  func withSession<Result>(_ work: (Session) throws -> Result) rethrows -> Result? {
    try scheduler.run { try session.map(work) }
  }

  /// The diagnostics and uncaught errors since the last call.
  func takeProblems() -> [any Error] {
    problems.withLock { problems in
      defer { problems = [] }
      return problems
    }
  }

  var isClosed: Bool { session == nil }

  func closeSession() {
    withSession { $0.close() }
    scheduler.run { session = nil }
  }

  func shutDown() async {
    await running?.shutDown()
    (running, host) = (nil, nil)
  }

  func route(_ request: Request) async throws -> PageHost.Outcome {
    guard let host else { throw Problem("The page is closed.") }
    var outcome: PageHost.Outcome?
    SchedulerExecutor(scheduler).start { outcome = await host.route(request) }
    // Nobody can advance the clock before the page exists, so a loader's sleeps just end.
    _ = try await scheduler.settle(
      until: {
        if outcome == nil { clock.wakeNext() }
        return outcome != nil
      }, timeout: .seconds(60))
    guard let outcome else { throw Problem("The loader of \(request.target) did not return.") }
    return outcome
  }

  /// The session holds its watcher, and must not keep the server alive that way.
  private struct Watcher: SessionWatcher {
    weak var server: TestServer?

    func watch(_ session: Session, through tap: SessionTap) {
      server?.header = tap.header
      tap.sink = { note in note.map { server?.notes.append($0) } }
    }

    func clockWillBeRead(ordinal: Int) {
      if let time = server?.recordedReads[ordinal] { server?.clock.now = time }
    }
  }
}
