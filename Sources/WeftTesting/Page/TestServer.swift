/// The server's side of a ``TestPage``: an app on a test scheduler and a virtual clock.
final class TestServer {
  static let secret = "the secret of every app under test"

  let scheduler = TestScheduler()
  let clock: VirtualClock
  private(set) var notes: [SessionTap.Note] = []
  private(set) var header = PatchLog(url: "", start: 0)
  /// In a replay: the time to tell at each read of the clock since the last event or timer.
  var recordedReads: [Int: Duration] = [:]

  /// Saving keeps time by a clock of its own, so that its timers are not among a test's.
  let savingClock = VirtualClock()
  let savingProblems = Locked<[SavingProblem]>([])
  /// The epoch that the page was last in.
  private(set) var epoch = 0

  private(set) var current: RunningApp?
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
    try await start(app, in: environment, startsUp: startsUp, configure: configure)
  }

  /// Saves and ends the session, and starts `app`, or the same app again without its start-up.
  func restart(into app: (any App)?, configure: (inout AppEnvironment) throws -> Void) async throws
  {
    guard let current else { throw Problem("The page is closed.") }
    epoch = withSession { $0.position.epoch } ?? epoch
    try await load("the store") { await $0.drain(waitsForHandlers: false) }
    closeSession()
    var environment = current.environment
    environment.archive = nil
    let next: any App = app ?? current.app
    try await start(next, in: environment, startsUp: app != nil, configure: configure)
  }

  private func start(
    _ app: some App, in environment: AppEnvironment, startsUp: Bool,
    configure: (inout AppEnvironment) throws -> Void
  ) async throws {
    var environment = environment
    if startsUp { try await app.startUp(&environment) }
    try configure(&environment)
    let store = environment.sessionStore ?? MemorySessionStore(clock: savingClock.clock)
    let archive =
      environment.archive
      ?? StateArchive(store, sharing: environment.values.sharing, clock: savingClock.clock) {
        [savingProblems] problem in
        savingProblems.withLock { $0.append(problem) }
      }
    (environment.sessionStore, environment.archive) = (store, archive)
    if startsUp || environment.gatekeeper == nil {
      try environment.secure(app, secret: Self.secret, archive: archive)
    }
    let islands = try IslandTable(of: app, secret: Self.secret)
    let running = RunningApp(app, environment: environment, islands: islands) {
      [problems] problem in
      problems.withLock { $0.append(problem) }
    }
    if startsUp { self.running = running }
    current = running
    host = PageHost(running, scheduler: scheduler, archive: archive, watcher: Watcher(server: self))
  }

  /// Closes the session, if any, and starts the log again for a new one.
  func replaceSession(with session: Session, whenSignedOut end: @escaping () -> Void) {
    closeSession()
    (self.session, notes) = (session, [])
    withSession { session in
      session.whenSignedOut { isOwnDoing in if !isOwnDoing { end() } }
    }
  }

  /// The cookie of a browser in which `user` has signed in.
  func cookie(signingIn user: String) -> String {
    let value = current?.environment.gatekeeper?.cookieValue(signingIn: user)
    return "\(Gatekeeper.sessionCookie)=\(value ?? "")"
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
    (running, current, host) = (nil, nil, nil)
  }

  func answer(_ request: Request) async throws -> (response: Response, page: PaintedPage?) {
    try await load(request.target) { await $0.answer(request, files: TestDisk()) }
  }

  func claim(_ session: Session, for hello: ClientMessage.Hello, headers: HTTPHeaders) async throws
  {
    let upgrade = try Request(target: PageHost.socketPath, headers: headers)
    try await load(hello.target) { try await $0.adopt(session, for: hello, upgrade: upgrade) }
  }

  /// Runs the page's guards, as for a socket that comes back.
  func checkGuards(headers: HTTPHeaders) async throws {
    guard let session else { return }
    let upgrade = try Request(target: PageHost.socketPath, headers: headers)
    try await load("the page") { host in
      do throws(HTTPError) {
        try await host.checkGuards(of: session, upgrade: upgrade, runsLoaders: false)
      } catch {
        throw Problem("The page cannot reconnect: it answers \(error.status).")
      }
    }
  }

  func session(for hello: ClientMessage.Hello, headers: HTTPHeaders) async throws -> (
    Session, origin: PageOrigin
  ) {
    try await load(hello.target) { [self] host in
      do throws(HTTPError) {
        return try await host.session(for: hello, headers: headers)
      } catch {
        let causes = takeProblems().map { "\n  \($0)" }.joined()
        throw Problem("\(hello.target) is not a page: it answers \(error.status).\(causes)")
      }
    }
  }

  func island(for token: String) async throws -> Session {
    try await load("the island") { [self] host in
      do throws(HTTPError) {
        return try await host.island(for: token, number: 1)
      } catch {
        let causes = takeProblems().map { "\n  \($0)" }.joined()
        throw Problem("The island did not mount. \(error.message)\(causes)")
      }
    }
  }

  private func load<Value>(
    _ name: String, with work: @escaping @concurrent (PageHost) async throws -> Value
  ) async throws -> Value {
    guard let host else { throw Problem("The page is closed.") }
    var outcome: Result<Value, any Error>?
    SchedulerExecutor(scheduler).start {
      do { outcome = .success(try await work(host)) } catch { outcome = .failure(error) }
    }
    // Nobody can advance the clock before the page exists, so a loader's sleeps just end.
    _ = try await scheduler.settle(
      until: {
        if outcome == nil { clock.wakeNext() }
        return outcome != nil
      }, timeout: .seconds(60))
    guard let outcome else { throw Problem("The loader of \(name) did not return.") }
    return try outcome.get()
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

extension EnvironmentValues {
  private enum ArchiveKey: EnvironmentKey {
    static var defaultValue: StateArchive? { nil }
  }

  /// The tabs of one test share it, as the loops of a server do.
  fileprivate var archive: StateArchive? {
    get { self[ArchiveKey.self] }
    set { self[ArchiveKey.self] = newValue }
  }
}
