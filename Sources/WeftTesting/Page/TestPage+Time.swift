// Letting things happen that no visitor causes.
extension TestPage {
  /// Moves the environment's clock forward, waking each sleeper in turn at its own time.
  /// Events that are held back by their pace go out at theirs.
  ///
  /// The clock starts at 1 January 2030, 00:00 UTC.
  public func advanceClock(
    by duration: Duration, file: StaticString = #filePath, line: UInt = #line
  ) async throws {
    let clock = server.clock
    let end = clock.now + duration
    try await perform(Caller(file: file, line: line)) {
      func move(to time: Duration) {
        let step = max(time - clock.now, .zero)
        clock.now += step
        client.advance(by: step)
      }
      while true {
        let paced = client.outbox.nextDelay.map { clock.now + $0 }
        let next = [clock.nextDeadline, paced].compactMap(\.self).min()
        guard let next, next <= end else { break }
        move(to: next)
        if next == clock.nextDeadline { clock.wakeNext() }
        try await exchange()
      }
      move(to: end)
      server.scheduler.run { server.host?.loops.first?.tabs.checkCookies() }
    }
  }

  /// Delivers what the ``link`` was holding in `direction`, by default in both, and stops holding.
  public func releaseLink(
    _ direction: TestLink.Direction? = nil, file: StaticString = #filePath, line: UInt = #line
  ) async throws {
    for direction in direction.map({ [$0] }) ?? TestLink.Direction.allCases {
      link.release(direction)
    }
    try await settle(file: file, line: line)
  }

  /// Lets the page catch up with what the test did behind its back, such as feeding a stream.
  public func settle(file: StaticString = #filePath, line: UInt = #line) async throws {
    try await perform(Caller(file: file, line: line)) {}
  }

  /// Settles until `condition` holds, for work outside Weft's sight such as a real network call.
  public func wait(
    timeout: Duration = .seconds(30), file: StaticString = #filePath, line: UInt = #line,
    until condition: () throws -> Bool
  ) async throws {
    try await perform(Caller(file: file, line: line)) {
      let isMet = try await server.scheduler.settle(
        until: {
          try await exchange()
          return try condition()
        }, timeout: timeout)
      guard isMet else {
        throw Problem("After \(timeout) the page is still:\n\(excerpt(of: [client.dom.body]))")
      }
    }
  }
}
