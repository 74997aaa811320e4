extension TestPage {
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
    let running = try runningApp(for: caller)
    let (page, group) = (TestPage(clock: server.clock), group ?? TabGroup())
    group.add(self)
    group.add(page)
    try await page.open(
      running.app, at: url ?? tab.url, user: user,
      headers: headers ?? (user == nil ? tab.headers : [:]), startsUp: false,
      environment: { $0 = running.environment }, caller: caller)
    return page
  }

  /// Publishes a message as a background task would, and lets the app's tabs settle.
  public func publish<Message>(
    _ message: Message, to topic: Topic<Message>,
    file: StaticString = #filePath, line: UInt = #line
  ) async throws {
    let caller = Caller(file: file, line: line)
    let environment = try runningApp(for: caller).environment
    try await perform(caller) { environment.publish(message, to: topic) }
  }

  private func runningApp(for caller: Caller) throws -> RunningApp {
    guard !server.isClosed, let running = server.current else {
      throw caller.failure("The page is closed.")
    }
    return running
  }
}
