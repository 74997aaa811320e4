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
  private var session: Session?

  init(clock: VirtualClock) {
    self.clock = clock
  }

  /// Starts `app` and renders its page at `url`. Anything but a page is a problem.
  func load(
    _ app: some App, at url: String, headers: HTTPHeaders, startsUp: Bool,
    configure: (inout AppEnvironment) throws -> Void
  ) async throws {
    var environment = AppEnvironment()
    environment.clock = clock.clock
    if startsUp { try await app.startUp(&environment) }
    try configure(&environment)
    let running = RunningApp(app, environment: environment) { [problems] problem in
      problems.withLock { $0.append(problem) }
    }
    if startsUp { self.running = running }

    let host = PageHost(running, scheduler: scheduler, watcher: Watcher(server: self))
    var target = url
    for _ in 0..<10 {
      switch try await route(Request(target: target, headers: headers), on: host) {
      case .page(let session):
        self.session = session
        return
      case .response(let response):
        guard let location = response.headers["Location"], location.hasPrefix("/") else {
          let causes = takeProblems().map { "\n  \($0)" }.joined()
          throw Problem("\(target) is not a page: it answers \(response.status).\(causes)")
        }
        target = location
      }
    }
    throw Problem("\(url) redirects without end.")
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
    running = nil
  }

  private func route(_ request: Request, on host: PageHost) async throws -> PageHost.Outcome {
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
