import Foundation

/// All that is saved for one tab, as a file keeps it.
struct SavedSample: Codable {
  let url: String
  let user: String?
  let tab: [String: SavedValue]
  let browser: [String: SavedValue]

  func json() throws -> [UInt8] {
    let encoder = JSONEncoder()
    encoder.outputFormatting = [.prettyPrinted, .sortedKeys, .withoutEscapingSlashes]
    return Array(try encoder.encode(self)) + "\n".utf8
  }
}

extension TestPage {
  /// Checks that the app restores the saved state in `SavedStates/NAME.json` beside the test's file.
  ///
  /// A missing file is recorded from this page, unless the variable `CI` is set. One that exists is
  /// never replaced, since it stands for the tabs that are open when you deploy.
  ///
  /// - Returns: A page of the same app that has been restored from the file.
  @discardableResult
  public func expectSavedState(
    opens name: String, file: StaticString = #filePath, line: UInt = #line
  ) async throws -> TestPage {
    let caller = Caller(file: file, line: line)
    let fileName = name.lowercased().hasSuffix(".json") ? name : "\(name).json"
    let url =
      fileName.hasPrefix("/")
      ? URL(filePath: fileName) : caller.folder.appending(path: "SavedStates/\(fileName)")
    let path = url.path(percentEncoded: false)
    let page = TestPage(on: TestServer(clock: VirtualClock()))
    try await perform(caller) {
      let present = try await sample()
      let snapshot = Snapshot(file: url, variables: ProcessInfo.processInfo.environment)
      _ = try snapshot.recordIfDue(replacing: false) { try present.json() }
      guard let sample = try? JSONDecoder().decode(SavedSample.self, from: Data(contentsOf: url))
      else { throw Problem("\(path) is no saved state. Get it back from version control.") }
      try await page.restore(sample, of: try runningApp(), caller: caller)
    }
    let problems = page.savingProblems.map { "\n  \($0)" }.joined()
    if !problems.isEmpty || page.patches.contains(TestClient.lossNotice) {
      throw caller.failure(
        "A tab with the state of \(path) would lose some of it.\(problems)\n"
          + "If that is intended, delete the file, and run the test to record it anew.")
    }
    return page
  }

  func sample() async throws -> SavedSample {
    server.scheduler.run { server.host?.loops.first?.tabs.saveNow() }
    let keys = try recordKeys()
    let user = withSession { $0.tree.outerEnvironment?.session.user }
    return try await server.run("The store") { [url = tab.url] host in
      let store = host.running.recordStore
      var split = SplitValues()
      let tab = split.join((try? await store?.read(keys.tab)) ?? [:])
      return SavedSample(
        url: url, user: user ?? nil, tab: tab.compactMapValues { $0 },
        browser: (try? await store?.read(keys.browser)) ?? [:])
    }
  }

  private func recordKeys() throws -> (tab: String, browser: String) {
    guard let browser = try Request(target: "/", headers: tab.headers).browser else {
      throw Problem("Nothing is saved for an island, or for a page that has no state.")
    }
    return (RecordStore.key("tab", browser, tab.documentID), RecordStore.key("browser", browser))
  }

  /// Opens the sample's page on a server and a store of its own, and restarts that with the sample.
  private func restore(_ sample: SavedSample, of running: RunningApp, caller: Caller) async throws {
    let store = MemorySessionStore(clock: server.hostClock.clock)
    try await server.start(running.app, startsUp: false) { [clock = server.clock.clock] in
      $0 = running.environment.alone(with: store, clock: clock)
    }
    try await open(sample.url, user: sample.user, headers: [:], caller: caller)
    let keys = try recordKeys()
    try await perform(caller) {
      try await restart { app in
        let own = await store.read(keys.tab)
        var tab = sample.tab
        // The state has to belong to this page's sign-in.
        var header = tab["tab"]?.fields ?? [:]
        header["user"] = try own["tab"].flatMap { try SavedValue(json: $0)["user"] }
        tab["tab"] = .object(header)
        for (key, values) in [(keys.tab, tab), (keys.browser, sample.browser)] {
          var changes = await store.read(key).mapValues { _ -> [UInt8]? in nil }
          for (name, value) in values { changes[name] = try value.json() }
          let change = RecordChange(key: key, owner: nil, values: changes, lifetime: .seconds(3600))
          _ = try await store.write([change])
        }
        try await server.start(app, startsUp: false) { _ in }
      }
      // State that no view has come for is given up after this time.
      await server.passHostTime(.seconds(11))
    }
  }
}
