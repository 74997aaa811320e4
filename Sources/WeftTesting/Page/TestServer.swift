/// The server of a test's pages: a real ``AppHost`` on a test scheduler and virtual clocks.
final class TestServer {
  static let secret = "the secret of every app under test"

  let scheduler = TestScheduler()
  /// The app's clock.
  let clock: VirtualClock
  /// Weft's own timers keep time by a clock of their own, so that they are not among a test's.
  let hostClock = VirtualClock()
  let savingProblems = Locked<[SavingProblem]>([])
  /// In a replay, the time to tell at each read of the clock since the last event or timer.
  var recordedReads: [Int: Duration] = [:]
  /// The recording that the next session to go live writes to.
  var nextRecording: Recording?
  /// Takes the failures of tabs, if it is set before the server starts.
  var failures: TabFailure.Sink?
  /// How often views have read the clock.
  private(set) var clockReadCount = 0
  private(set) var host: AppHost?
  private let problems = Locked<[any Error]>([])
  /// The latest app whose start-up has run, and which therefore has to shut down.
  private var started: RunningApp?
  /// Each app that starts up counts as another build.
  private var build = 0
  private var tabs: [() -> TestPage?] = []

  init(clock: VirtualClock) {
    self.clock = clock
  }

  deinit {
    scheduler.run { host?.loops.first?.tabs.endAll() }
  }

  var prefix: PathPrefix { host?.running.environment.prefix ?? PathPrefix.none }

  /// The pages that have a tab on this server.
  var pages: [TestPage] { tabs.compactMap { $0() } }

  func add(_ page: TestPage) {
    tabs.append { [weak page] in page }
  }

  /// Starts `app`. After a stop, it finds the services that the last one had.
  func start(
    _ app: some App, startsUp: Bool, configure: (inout AppEnvironment) throws -> Void
  ) async throws {
    var environment = host?.running.environment ?? AppEnvironment()
    if host == nil { environment.clock = clock.clock }
    environment.isInDevelopment = true
    if startsUp { try await app.startUp(&environment) }
    try configure(&environment)
    environment.sessionStore =
      environment.sessionStore ?? MemorySessionStore(clock: hostClock.clock)
    if startsUp { build = .random(in: 0..<1 << 32) }
    let harness = RunningApp.Harness(
      clock: hostClock.clock, build: build, watcher: Watcher(server: self)
    ) {
      [savingProblems] problem in savingProblems.withLock { $0.append(problem) }
    }
    let running = try RunningApp(
      app, environment: environment, secret: Self.secret,
      islands: IslandTable(of: app, settings: app.security, secret: Self.secret), harness: harness,
      failures: failures
    ) { [problems] problem in problems.withLock { $0.append(problem) } }
    if startsUp { started = running }
    host = AppHost(running, on: [scheduler], files: TestDisk())
  }

  /// Stops as SIGTERM does, except that it does not wait for handlers that are suspended.
  func stop() async throws {
    try await run("The stop", wakesSleepers: false) { await $0.stop(handlerTime: .zero) }
  }

  func shutDown() async {
    await started.take()?.shutDown()
  }

  func respond(to request: Request) async throws -> Response {
    try await run("The loader of \(request.target)") { await $0.respond(to: request) }
  }

  /// Returns the cookie of a browser in which `user` has signed in.
  func cookie(signingIn user: String) -> String {
    "\(Gatekeeper.sessionCookie)=\(host?.running.gatekeeper.cookieValue(signingIn: user) ?? "")"
  }

  var hasProblems: Bool { problems.withLock { !$0.isEmpty } }

  /// Returns the diagnostics and uncaught errors since the last call.
  func takeProblems() -> [any Error] {
    problems.withLock { exchange(&$0, with: []) }
  }

  /// Lets time pass for Weft's own timers, such as those of saving.
  func passHostTime(_ duration: Duration) async {
    let end = hostClock.now + duration
    await scheduler.settle()
    while let next = hostClock.nextDeadline, next <= end {
      hostClock.now = max(next, hostClock.now)
      scheduler.run(hostClock.wakeNext)
      await scheduler.settle()
    }
    hostClock.now = end
  }

  /// Settles until the server is done with `work`. Nobody can advance the clock while a page loads,
  /// so with `wakesSleepers` a loader's sleeps just end.
  func wait(for work: String, wakesSleepers: Bool = true, until isDone: () -> Bool) async throws {
    let isInTime = try await scheduler.settle(
      until: {
        if isDone() { return true }
        if wakesSleepers { clock.wakeNext() }
        await passHostTime(.milliseconds(1))
        return isDone()
      }, timeout: .seconds(60))
    guard isInTime else { throw Problem("\(work) did not return.") }
  }

  func run<Value>(
    _ name: String, wakesSleepers: Bool = true,
    _ work: @escaping @concurrent (AppHost) async -> Value
  ) async throws -> Value {
    var result: Value?
    if let host { SchedulerExecutor(scheduler).start { result = await work(host) } }
    try await wait(for: name, wakesSleepers: wakesSleepers) { result != nil || host == nil }
    guard let result else { throw Problem("The page is closed.") }
    return result
  }

  /// A session holds its watcher, and must not keep the server alive that way.
  private struct Watcher: SessionWatcher {
    weak var server: TestServer?

    func watch(_ session: Session, through tap: SessionTap) {
      server?.nextRecording?.start(session, tap: tap)
    }

    func clockWillBeRead(ordinal: Int) {
      server?.clockReadCount += 1
      if let time = server?.recordedReads[ordinal] { server?.clock.now = time }
    }
  }
}

/// What a page's latest session has done, as a debugger would see it.
final class Recording {
  private(set) var header = PatchLog(url: "", start: 0)
  private(set) var notes: [SessionTap.Note] = []
  /// The session, until it ends.
  private(set) var session: Session?
  /// Whether the session's first paint was all there is to it.
  private(set) var wasInert = false
  /// The stable paths of the handlers that events have reached, in all of the page's sessions.
  private(set) var handlerPaths: Set<String> = []
  /// The page as the frames among the first notes make it.
  private var patched = (page: MemoryDOM(), noteCount: 0)

  /// Returns the page that the frames so far make, without what a client does to it.
  func patchedPage() throws -> MemoryDOM {
    for note in notes[patched.noteCount...] where note.isFrame {
      if let frame = try note.entry().frame { try patched.page.apply(frame) }
    }
    patched.noteCount = notes.count
    return patched.page
  }

  fileprivate func start(_ session: Session, tap: SessionTap) {
    self.session = session
    header = tap.header
    notes = []
    patched = (MemoryDOM(), 0)
    wasInert = session.isInert
    tap.sink = { [weak self, id = ObjectIdentifier(session)] note in
      guard let self, self.session.map(ObjectIdentifier.init) == id else { return }
      if let path = note?.handlerPath { handlerPaths.insert(path) }
      if let note { notes.append(note) } else { self.session = nil }
    }
  }
}
