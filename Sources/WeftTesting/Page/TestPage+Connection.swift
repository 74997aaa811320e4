// These actions lose the connection, restart the server, and open more tabs.
extension TestPage {
  /// What `weft-cli dev` would log about saving and restoring, such as state that has changed and
  /// cannot be saved, or that no longer fits.
  public var savingProblems: [SavingProblem] {
    server.scheduler.run { server.host?.loops.first?.tabs.examineState() }
    return server.savingProblems.withLock { $0 }
  }

  /// Cuts the connection, with whatever the ``link`` is holding. The session lives on, and the
  /// page keeps the visitor's actions until ``reconnect(file:line:)``.
  public func disconnect(file: StaticString = #filePath, line: UInt = #line) async throws {
    try await perform(Caller(file: file, line: line)) {
      guard socket != nil else { throw Problem("The page is disconnected already.") }
      closeSocket()
    }
  }

  /// Connects again. Each side gets what it missed, once and in order.
  public func reconnect(file: StaticString = #filePath, line: UInt = #line) async throws {
    try await perform(Caller(file: file, line: line), openSocket)
  }

  /// Restarts the server, and lets its pages come back with their saved state.
  ///
  /// The services in the environment stay, as a database would. Handlers that are suspended are
  /// not waited for, and messages that the link holds are lost. If the store cannot be read, the
  /// page stays offline until ``reconnect(file:line:)``.
  public func restart(file: StaticString = #filePath, line: UInt = #line) async throws {
    try await perform(Caller(file: file, line: line)) {
      try await restart { try await server.start($0, startsUp: false) { _ in } }
    }
  }

  /// Like ``restart(file:line:)``, but another app takes over, as after a deploy.
  ///
  /// `environment` runs after that app's start-up.
  public func restart(
    into app: some App, environment: (inout AppEnvironment) throws -> Void = { _ in },
    file: StaticString = #filePath, line: UInt = #line
  ) async throws {
    try await perform(Caller(file: file, line: line)) {
      try await restart { _ in try await server.start(app, startsUp: true, configure: environment) }
    }
  }

  /// Stops the server, calls `start` with the app that it ran, and connects its pages again.
  func restart(start: (any App) async throws -> Void) async throws {
    let app = try runningApp().app
    let pages = server.pages.filter { $0 === self || $0.socket != nil }
    try await server.stop()
    for page in pages { page.closeSocket() }
    (app as? any RewindingApp)?.rewind.value()
    try await start(app)
    for page in pages {
      try page.openSocket()
      try await page.exchange()
    }
  }

  /// Opens another tab of the same app, by default at this one's URL and with its cookies.
  /// With a `user`, it is in another browser, where that user has signed in.
  ///
  /// The tabs share the app's services, topics, presence and clock, and an action on one settles
  /// them all. The app shuts down when the first page is closed.
  public func openTab(
    at url: String? = nil, user: String? = nil, headers: HTTPHeaders? = nil,
    file: StaticString = #filePath, line: UInt = #line
  ) async throws -> TestPage {
    let caller = Caller(file: file, line: line)
    _ = try caller.reporting(runningApp)
    let page = TestPage(on: server)
    let headers = headers ?? (user == nil ? tab.headers : [:])
    try await page.open(url ?? tab.url, user: user, headers: headers, caller: caller)
    return page
  }

  /// Publishes a message as a background task would, and lets the app's tabs settle.
  public func publish<Message>(
    _ message: Message, to topic: Topic<Message>,
    file: StaticString = #filePath, line: UInt = #line
  ) async throws {
    try await perform(Caller(file: file, line: line)) {
      try runningApp().environment.publish(message, to: topic)
    }
  }

  func runningApp() throws -> RunningApp {
    guard !isClosed, let host = server.host else { throw Problem("The page is closed.") }
    return host.running
  }
}
