extension TestPage {
  /// Starts an app and mounts one of its islands, with `props` signed as a host would sign them.
  ///
  /// The app needs no secret for this. `environment` and `startsUp` are as for a page.
  public convenience init(
    _ app: some App, island name: String, props: some Encodable, startsUp: Bool = true,
    environment: (inout AppEnvironment) throws -> Void = { _ in },
    file: StaticString = #filePath, line: UInt = #line
  ) async throws {
    self.init(clock: VirtualClock())
    let token = try IslandToken.sign(name, props: props, secret: TestServer.secret)
    try await server.start(app, startsUp: startsUp, configure: environment)
    try await perform(Caller(file: file, line: line)) {
      try await connect(to: server.island(for: token), isIsland: true)
    }
  }
}
