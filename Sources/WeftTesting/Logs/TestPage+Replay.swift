import Foundation

extension TestPage {
  /// Whether a replay that differs writes today's pages to its log.
  @TaskLocal static var acceptsChanges = ProcessInfo.processInfo.environment["WEFT_ACCEPT"] == "1"

  /// Runs a log's events, timers and messages against today's app, and fails at the first step where the
  /// page differs from the recorded one. Generated ids may differ, if they do so consistently.
  /// With `WEFT_ACCEPT=1`, a log that differs gets today's pages instead.
  ///
  /// The replay of a failure fails only if the page throws or traps. If it passes, but may have taken
  /// another way than the visit did, it warns.
  ///
  /// ```swift
  /// try await TestPage.replay("checkout", in: Shop(), substitutes: ["password": "hunter2"])
  /// ```
  ///
  /// - Parameters:
  ///   - name: A file in `PatchLogs` beside the test's file, or an absolute path.
  ///   - user: Who was signed in, which only the log of a failure holds.
  ///   - substitutes: A value for each redacted field, by the field's name, id or label.
  /// - Returns: The page as the replay left it, to carry on from.
  @discardableResult
  public static func replay(
    _ name: String, in app: some App, user: String? = nil,
    substitutes: [String: TestSubstitute] = [:],
    headers: HTTPHeaders = [:], startsUp: Bool = true,
    environment: (inout AppEnvironment) throws -> Void = { _ in },
    file: StaticString = #filePath, line: UInt = #line
  ) async throws -> TestPage {
    let caller = Caller(file: file, line: line)
    let url = caller.patchLog(named: name)
    let log: PatchLog
    do {
      log = try PatchLog(contentsOfFile: url.path(percentEncoded: false))
    } catch {
      throw caller.failure(error.description)
    }
    if log.isTruncated { print("\(name) is cut off in its last line, and replays up to there.") }

    let accepts = acceptsChanges && log.failure == nil
    var replay = Replay(of: log, substitutes: substitutes, accepts: accepts)
    let (page, playback) = (replay.page, replay.playback)
    try await page.server.start(app, startsUp: startsUp) { values in
      try environment(&values)
      values.playback = playback
      values.prefix = PathPrefix(log.setting.prefix ?? "") ?? PathPrefix.none
    }
    defer { playback.finish() }
    try await page.open(asIn: log, user: user ?? log.setting.user, headers: headers, caller: caller)
    page.client.elements.isReplaying = true
    try await page.perform(caller) { try await replay.run() }
    if !replay.doubts.isEmpty {
      caller.warn(
        "The failure in \(name) did not come back, but the replay may have taken another way. Make sure that it "
          + "fails without your mend.\n" + replay.doubts.joined(separator: "\n"))
    }
    if accepts, replay.hasDiffered {
      try Data(page.log.bytes).write(to: url, options: .atomic)
      print("Accepted today's pages in \(url.lastPathComponent). Read it before you commit it.")
    }
    playback.finish()
    try await page.perform(caller) { page.client.elements.isReplaying = false }
    page.allowsErrors = false
    return page
  }

  /// Replays a log against one view, as ``replay(_:in:user:substitutes:headers:startsUp:environment:file:line:)``
  /// does against an app.
  @discardableResult
  public static func replay(
    _ name: String, user: String? = nil, substitutes: [String: TestSubstitute] = [:],
    environment: (inout AppEnvironment) throws -> Void = { _ in },
    file: StaticString = #filePath, line: UInt = #line,
    @ViewBuilder content: () throws -> some View
  ) async throws -> TestPage {
    try await replay(
      name, in: SingleViewApp(try content()), user: user, substitutes: substitutes,
      environment: environment,
      file: file, line: line)
  }
}

extension TestPage {
  /// Opens the page or the island of a log, with the saved state that it started from.
  fileprivate func open(asIn log: PatchLog, user: String?, headers: HTTPHeaders, caller: Caller)
    async throws
  {
    let setting = log.setting
    if log.url.hasPrefix("island:") {
      guard let props = try? SavedValue(json: Array((setting.props ?? "").utf8)) else {
        throw caller.failure("The log does not hold its island's props. Record the visit again.")
      }
      let name = String(log.url.trimmingPrefix("island:"))
      let token = try IslandToken.sign(name, props: props, secret: TestServer.secret)
      return try await openIsland(token: token, number: setting.island ?? 1, caller: caller)
    }
    tab.headers = headers
    if let user { tab.keep(cookie: server.cookie(signingIn: user)) }
    // The state goes to the document before this one. A page load that keeps the document's id is
    // restored from it, and any other takes only its scene.
    let url = server.prefix.added(to: log.url)
    tab.arrive(at: url, history: .replace, isPageLoad: true)
    tab.keepsDocumentID = setting.origin != nil
    let stored = try await server.run("The store") {
      [id = tab.documentID, headers = tab.headers] host -> Result<String?, any Error> in
      do {
        return .success(try await host.running.storeStart(of: log, forTab: id, headers: headers))
      } catch { return .failure(error) }
    }
    switch stored {
    case .success(let cookie): if let cookie { tab.keep(cookie: cookie) }
    case .failure(let error): throw caller.failure("The log's saved state cannot be used. \(error)")
    }
    try await perform(caller) { try await load(PageLoad(url: url, history: .replace)) }
  }
}
