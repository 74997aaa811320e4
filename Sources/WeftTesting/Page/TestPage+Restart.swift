extension TestPage {
  /// What the server would log about saving and restoring, such as state that no longer fits.
  public var savingProblems: [SavingProblem] { server.savingProblems.withLock { $0 } }

  /// Restarts the server, and lets the page come back with its saved state.
  ///
  /// The services in the environment stay, as a database would. Handlers that are suspended are
  /// not waited for, and messages that the link holds are lost.
  public func restart(file: StaticString = #filePath, line: UInt = #line) async throws {
    try await perform(Caller(file: file, line: line)) {
      try await server.restart(into: nil) { _ in }
      try await restore()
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
      try await server.restart(into: app, configure: environment)
      try await restore()
    }
  }

  /// Connects the document that is open to a new session.
  func restore() async throws {
    link.clear()
    var hello = tab.hello
    hello.epoch = server.epoch
    hello.attempt = hello.epoch + 1
    hello.doubtfulEvents = client.outbox.outstanding.count { $0.field == nil }
    let (session, origin) = try await server.session(for: hello, headers: tab.headers)
    replaceSession(with: session)
    server.withSession {
      $0.startSaving()
      $0.connect(link, hello: hello, origin: origin)
    }
  }
}
