import Foundation

extension TestPage {
  /// Runs a log's events, timers and messages against today's app, and fails at the first step where the
  /// page differs from the recorded one.
  ///
  /// ```swift
  /// try await TestPage.replay("checkout", in: Shop(), substitutes: ["password": "hunter2"])
  /// ```
  ///
  /// - Parameters:
  ///   - name: A file in `PatchLogs` beside the test's file, or an absolute path.
  ///   - user: Who was signed in, which a log does not hold.
  ///   - substitutes: A value for each redacted field, by the field's name or else its id.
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
    let log: PatchLog
    do {
      log = try PatchLog(contentsOfFile: caller.patchLog(named: name).path(percentEncoded: false))
    } catch {
      throw caller.failure(error.description)
    }
    if log.isTruncated { print("\(name) is cut off in its last line, and replays up to there.") }

    var replay = Replay(of: log, substitutes: substitutes)
    let (page, playback) = (replay.page, replay.playback)
    try await page.server.start(app, startsUp: startsUp) { values in
      try environment(&values)
      values.playback = playback
    }
    try await page.open(log.url, user: user, headers: headers, caller: caller)
    page.client.elements.isReplaying = true
    try await page.perform(caller) { try await replay.run() }
    playback.isPlaying = false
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
