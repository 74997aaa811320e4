/// Plays a log's causes, which are events, timers and received values, to a page, and compares the effects.
struct Replay {
  /// After this many milliseconds with no frame, a cause is taken to have changed nothing.
  private static let longestWaitForFrame = 250
  /// A frame that came this many milliseconds after its cause may have waited for something.
  private static let shortestRealWait = 20
  private static let longestRealWait = 5_000

  let page: TestPage
  let playback: Playback
  private let log: PatchLog
  private var substitution: Substitution
  private let timers: RecordedTimers
  /// Each cause with the entries up to the next. The first run has first paint for its cause.
  private let runs: [ArraySlice<PatchLog.Entry>]

  private var describer = LogDescriber()
  /// Both pages go through today's redaction, which may hide more than the log's did.
  private var recordedRedactor = Redactor()
  private var redactor = Redactor()
  private let today = MemoryDOM()
  private var notesSeen = 0
  /// Where the last navigation has led, in the log and today.
  private var urls: (recorded: String, today: String)
  /// The report of the first step that differs.
  private var difference: String?
  /// Whether today's handlers have finished work that the recorded ones were still at.
  private var isAhead = false
  private var didOverlap = false
  /// Whether a difference makes today's pages the log's, instead of failing.
  private let accepts: Bool
  /// What the page has thrown, in the replay of a failure.
  private var failures: [String] = []

  /// Why the replay of a failure may not have taken the way that the visit took.
  private(set) var doubts: [String] = []

  private var renaming: IDRenaming {
    get { playback.answers.renaming }
    nonmutating set { playback.answers.renaming = newValue }
  }

  /// Whether any step has differed.
  var hasDiffered: Bool { difference != nil }

  init(of log: PatchLog, substitutes: [String: TestSubstitute], accepts: Bool = false) {
    self.accepts = accepts
    self.log = log
    playback = Playback(of: log)
    playback.answers.asksServices = accepts
    urls = (log.url, log.url)
    substitution = Substitution(substitutes, hasDefault: log.failure != nil)
    timers = RecordedTimers(in: log)
    // What a loader is told comes before first paint, and is no step of the visit.
    let firstFrame = log.entries.firstIndex { $0.frame != nil } ?? log.entries.count
    let starts = [0] + log.entries.indices.filter { $0 > firstFrame && log.entries[$0].isCause }
    runs = zip(starts, starts.dropFirst() + [log.entries.count]).map { log.entries[$0..<$1] }
    page = TestPage(on: TestServer(clock: VirtualClock(start: .milliseconds(log.start))))
    // An error that the visit met too is part of the recording, and any other shows as a notice.
    page.allowsErrors = true
    scriptClock(for: runs[0])
  }

  /// Plays the whole log, even past a difference, to tell changed markup from changed handlers.
  mutating func run() async throws {
    page.followsPageLoads = false
    defer { (page.server.recordedReads, page.followsPageLoads) = ([:], true) }
    guard log.failure == nil else { return try await reproduceFailure() }
    guard log.stepCount > 0 else { throw Problem("The log has no steps to replay.") }
    do {
      try await playAll()
    } catch let problem as Problem {
      throw Problem((difference.map { "\($0)\n" } ?? "") + problem.message)
    }
    if accepts, today.notices.count > describer.page.notices.count {
      throw Problem(
        "\(difference ?? "")\nToday's page fails where the recorded one did not, so it is not accepted."
      )
    }
    if let difference, !accepts {
      let remedy = "If the change is intended, run the test with WEFT_ACCEPT=1, and commit the log."
      throw Problem(
        "\(difference)\n\(remedy)\nThe replay ran to its end: every event found its handler.")
    }
    if isAhead {
      print("The log ends while a handler is at work, so its last steps were not compared.")
    }
  }

  /// Plays a log that ends in a failure. It fails only if the page does, since mending the bug may well
  /// change pages.
  private mutating func reproduceFailure() async throws {
    failures = page.errors.map { Problem(reporting: $0).message }
    if !page.notices.isEmpty {
      doubts.append("It starts from saved state, and some state could not be saved.")
    }
    do { try await playAll() } catch let problem as Problem { failures.append(problem.message) }
    guard failures.isEmpty else {
      let serviceThrew = runs.last?.contains(where: \.isThrownAnswer) == true
      let source =
        serviceThrew
        ? "\nA `Recorded` service threw in the log, and throws in each replay. Mend how the page takes that."
        : ""
      throw Problem(
        failures.joined(separator: "\n") + "\nThe log ends in \(log.failure ?? "")" + source)
    }
    if substitution.usedFallback {
      doubts.append("A redacted field got a made-up value. Give `substitutes`.")
    }
    if let difference { doubts.append(difference) }
  }

  /// Notes what has gone wrong at a step. Returns false after a trap, which has ended the session.
  private mutating func noteFailures(at place: String) -> Bool {
    let problems = page.server.takeProblems()
    failures += problems.map { "\(Problem(reporting: $0).message)\nThat was at \(place)." }
    return !problems.contains { $0 is Trap }
  }

  private mutating func playAll() async throws {
    var step = 0
    for (index, run) in runs.enumerated() {
      var cause = "first paint"
      let firstStep = index == 0 ? 0 : step + 1
      let target = run.first.flatMap {
        EventTarget(of: $0, in: describer.page, mayBeRenamed: accepts || log.failure != nil)
      }
      for entry in run {
        if case .failure = entry.kind { break }
        urls.recorded = entry.frame?.destination ?? urls.recorded
        switch describer.describe(recordedRedactor.redact(entry)) {
        case .cause(let told): cause = told.description
        case .step(let number, _): step = number
        case nil: break
        }
      }
      let place = "step \(max(step, firstStep)) (\(cause))"
      if index > 0, let entry = run.first {
        didOverlap = didOverlap || isAhead
        timers.wakeUnrecorded(on: page.server.clock, before: time(of: entry))
        await page.server.scheduler.settle()
        scriptClock(for: run)
        playback.skip(to: run.startIndex)
        try play(entry, at: place, on: target, isLast: index == runs.count - 1)
        do { try await page.exchange() } catch let problem as Problem {
          throw Problem("The replay stops at \(place). \(problem.message)")
        }
      }
      // A cause may share its frame with the next, and a recording can end before the frame.
      let pause = runs.dropFirst(index + 1).first?.first.map {
        $0.milliseconds - (run.last?.milliseconds ?? 0)
      }
      let fails = log.failure != nil && index == runs.count - 1
      let isCompared =
        !fails && (run.contains { $0.frame != nil } || pause ?? 0 > Self.longestWaitForFrame)
      if fails || isCompared { try await waitForTasks(after: run, fails: fails) }
      if log.failure != nil, !noteFailures(at: place) { return }
      // Later steps are compared too, since that is how their ids come to be known.
      if isCompared, try differs(), difference == nil { difference = explainDifference(at: place) }
    }
  }

  /// Gives tasks that wait in real time, as `Task.sleep` does, the time that they took in the visit.
  private mutating func waitForTasks(after run: ArraySlice<PatchLog.Entry>, fails: Bool)
    async throws
  {
    let lag = (run.last?.milliseconds ?? 0) - (run.first?.milliseconds ?? 0)
    guard lag >= Self.shortestRealWait else { return }
    let margin = difference == nil ? 1000 : 100
    let deadline = ContinuousClock.now + .milliseconds(min(lag, Self.longestRealWait) + margin)
    while page.recording.session?.tree.runningTasks ?? 0 > page.server.clock.sleepers.count,
      try fails ? !page.server.hasProblems : differs(), .now < deadline
    {
      try await Task.sleep(for: .milliseconds(5))
      try await page.exchange()
    }
  }

  private func scriptClock(for run: ArraySlice<PatchLog.Entry>) {
    page.server.recordedReads = [:]
    for entry in run {
      if case .read(let ordinal) = entry.kind {
        page.server.recordedReads[ordinal] = time(of: entry)
      }
    }
  }

  private func time(of entry: PatchLog.Entry) -> Duration {
    .milliseconds(log.start + entry.milliseconds)
  }

  private mutating func play(
    _ entry: PatchLog.Entry, at place: String, on target: EventTarget?, isLast: Bool
  ) throws {
    let clock = page.server.clock
    clock.now = time(of: entry)
    switch entry.kind {
    case .wake(let ordinal, let slept):
      guard let change = timers.wake(ordinal, thatSlept: slept, on: clock) else { return }
      difference = difference ?? "The page differs at \(place): \(change)."
    case .event(let event, nil) where event.number == 0:
      if event.name == "disconnect" { page.closeSocket() } else { try page.openSocket() }
    case .event(let event, let path?):
      guard let (node, isRenamed) = target?.find(on: page, in: playback) else {
        // One way to mend a bug is to stop offering the action that met it.
        if isLast, log.failure != nil {
          return doubts.append("The handler that failed, \(path), is gone.")
        }
        throw Problem(
          "The replay stops at \(place): no handler has that path today, in:\n"
            + excerpt(of: [page.client.dom.body]))
      }
      if isRenamed {
        difference = difference ?? "The handler at \(place) has another path today."
      }
      let values = try substitution.values(of: event, label: target?.label, at: place)
      page.client.post(event.name, values: values.map(renaming.translate), to: node)
    case .received(let recorded, let recordedPath):
      let path = renaming.translate(recordedPath)
      let receipt = PatchLog.Receipt(
        source: renaming.translate(recorded.source), json: renaming.translate(recorded.json))
      do { try page.withSession { try playback.play(receipt, at: path, in: $0) } } catch {
        throw Problem("The replay stops at \(place): that value does not decode today. \(error)")
      }
    default:
      break
    }
  }

  /// Brings today's page up to date, and returns whether it differs from the recorded one.
  private mutating func differs() throws -> Bool {
    for note in page.recording.notes.dropFirst(notesSeen) {
      guard let frame = try redactor.redact(note.entry()).frame else { continue }
      try today.apply(frame)
      urls.today = frame.destination ?? urls.today
    }
    notesSeen = page.recording.notes.count

    let recorded = describer.page
    // While a handler was still at work, a quicker stand-in for its service is rightly ahead.
    isAhead = recorded.pendingCount > today.pendingCount
    guard !isAhead else { return false }
    let (before, after) = outlines
    guard before != after else { return false }
    let isSame = zip(before, after).map { renaming.match($0, with: $1) }
    return before.count != after.count || isSame.contains(false)
  }

  private var outlines: (recorded: [String], today: [String]) {
    (["url: \(urls.recorded)"] + describer.page.outline, ["url: \(urls.today)"] + today.outline)
  }

  private func explainDifference(at place: String) -> String {
    let before = outlines.recorded.map(renaming.translate)
    let after = outlines.today
    let waiting = playback.answers.unanswered.sorted().joined(separator: ", ")
    let cause =
      waiting.isEmpty
      ? likelyCause(ofChangeFrom: before, to: after)
      : "Today's app makes a call that the log has no answer for: \(waiting)."
    let thrown = page.server.takeProblems().map { "\nThe page reported: \($0)" }.joined()
    return "The page differs at \(place) (- recorded, + today):\n"
      + lineDiff(from: before, to: after) + thrown + hints + "\n\(cause)"
  }

  /// Why a page may differ although the app has not changed.
  private var hints: String {
    let redaction =
      "\nRedacted input was replayed with stand-ins. If the page depends on its exact keys or "
      + "edits, record it with the field filled in one go."
    let overlap =
      "\nThe visit went on while an async handler waited for a service, which now answers at "
      + "once. If their order matters, wrap the service in `Recorded`."
    let ids =
      "\nA service's answers hold generated ids. If the app made one and gave it to the service, say so "
      + "with `answer(about:)`, and record again."
    let error =
      "\nA service threw an error that came back as a `RecordedError`. Make its type `Codable` and not "
      + "private, and record again."
    let answers = log.entries.compactMap {
      if case .answer(let answer) = $0.kind { answer } else { nil }
    }
    let hasUnknownIDs =
      answers.contains(where: \.json.hasGeneratedID) && answers.allSatisfy(\.ids.isEmpty)
    return (substitution.wasUsed ? redaction : "") + (didOverlap ? overlap : "")
      + (hasUnknownIDs ? ids : "")
      + (answers.contains { $0.errorType == "" } ? error : "")
  }
}

extension PatchLog.Entry {
  fileprivate var isThrownAnswer: Bool {
    if case .answer(let answer) = kind { answer.errorType != nil } else { false }
  }

  fileprivate var isCause: Bool {
    switch kind {
    case .event, .wake, .received: true
    case .answer(let answer): answer.call != nil
    case .frame, .read, .firstValue, .failure: false
    }
  }
}

extension MemoryDOM {
  fileprivate var pendingCount: Int {
    nodes.values.count(where: \.isPending)
  }

  fileprivate var outline: [String] {
    ["title: \(title)", "head: \(head)"] + body.outline() + notices.map { "notice: \($0)" }
  }
}
