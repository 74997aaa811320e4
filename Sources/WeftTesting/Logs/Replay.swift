/// Plays a log's causes, which are events, timers and received values, to a page, and compares the effects.
struct Replay {
  /// After this many milliseconds with no frame, a cause is taken to have changed nothing.
  private static let longestWaitForFrame = 250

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
  private var renaming = IDRenaming()
  /// Whether a difference makes today's pages the log's, instead of failing.
  private let accepts: Bool
  /// What the page has thrown, in the replay of a failure.
  private var failures: [String] = []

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
    if let difference, !accepts {
      let remedy = "If the change is intended, run the test with WEFT_ACCEPT=1, and commit the log."
      throw Problem(
        "\(difference)\n\(remedy)\nThe replay ran to its end: every event found its handler.")
    }
    if isAhead {
      print("The log ends while a handler is at work, so its last steps were not compared.")
    }
  }

  /// Plays a log that ends in a failure. It fails if the page does, and pages are not compared,
  /// since mending the bug may well change them.
  private mutating func reproduceFailure() async throws {
    failures = page.errors.map { Problem(reporting: $0).message }
    do { try await playAll() } catch let problem as Problem { failures.append(problem.message) }
    guard failures.isEmpty else {
      throw Problem(failures.joined(separator: "\n") + "\nThe log ends in \(log.failure ?? "")")
    }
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
      let recordedPlace = index == 0 ? nil : run.first.flatMap(placeOfRecordedNode)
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
        try play(entry, at: place, near: recordedPlace, isLast: index == runs.count - 1)
        do { try await page.exchange() } catch let problem as Problem {
          throw Problem("The replay stops at \(place). \(problem.message)")
        }
      }
      if log.failure != nil, !noteFailures(at: place) { return }
      // A cause may share its frame with the next, and a recording can end before the frame.
      let pause = runs.dropFirst(index + 1).first?.first.map {
        $0.milliseconds - (run.last?.milliseconds ?? 0)
      }
      if run.contains(where: { $0.frame != nil }) || pause ?? 0 > Self.longestWaitForFrame {
        // Later steps are compared too, since that is how their ids come to be known.
        let found = try compare(at: place, explains: difference == nil && log.failure == nil)
        difference = difference ?? found
      }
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

  /// Returns where the node of an event is in the recorded page, in document order, if its path
  /// alone may not say which it is.
  private func placeOfRecordedNode(of entry: PatchLog.Entry) -> Int? {
    guard case .event(let event, let path?) = entry.kind, path.hasGeneratedID,
      let node = describer.page.nodes[event.node]
    else { return nil }
    return describer.page.body.descendants.firstIndex { $0 === node }
  }

  /// Returns today's node for a recorded event. Among rows whose keys are generated and have not
  /// been seen yet, it is the one nearest to where the recorded one was.
  private mutating func node(withHandler path: String, for event: String, near place: Int?) -> Int?
  {
    guard let tree = page.recording.session?.tree else { return nil }
    let known = renaming.translate(path)
    let exact = page.server.scheduler.run { [playback] in
      playback.node(withHandler: known, for: event, in: tree)
    }
    guard exact == nil, let place else { return exact }
    let dom = page.client.dom
    let listeners = dom.body.descendants.enumerated().filter { $1.has(ReservedAttribute.triggers) }
    for (_, node) in listeners.sorted(by: { abs($0.offset - place) < abs($1.offset - place) }) {
      guard let id = dom.id(of: node),
        let today = page.server.scheduler.run({ tree.handlerPath(for: event, on: id) })
      else { continue }
      if renaming.match(path, with: today) { return id }
    }
    return nil
  }

  private mutating func play(
    _ entry: PatchLog.Entry, at place: String, near recordedPlace: Int?, isLast: Bool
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
      guard let node = node(withHandler: path, for: event.name, near: recordedPlace) else {
        // One way to mend a bug is to stop offering the action that met it.
        if isLast, log.failure != nil { return print("The handler that failed, \(path), is gone.") }
        throw Problem(
          "The replay stops at \(place): no handler has that path today, in:\n"
            + excerpt(of: [page.client.dom.body]))
      }
      let values = try substitution.values(of: event, at: place)
      page.client.post(event.name, values: values.map(renaming.translate), to: node)
    case .answer(let answer):
      // The playback has let the call go on, and its task runs at the next exchange.
      playback.answers.replaceJSON(of: answer, with: renaming.translate(answer.json))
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

  private mutating func compare(at place: String, explains: Bool) throws -> String? {
    for note in page.recording.notes.dropFirst(notesSeen) {
      guard let frame = try redactor.redact(note.entry()).frame else { continue }
      try today.apply(frame)
      urls.today = frame.destination ?? urls.today
    }
    notesSeen = page.recording.notes.count

    let recorded = describer.page
    // While a handler was still at work, a quicker stand-in for its service is rightly ahead.
    isAhead = recorded.pendingCount > today.pendingCount
    guard !isAhead else { return nil }
    var before = ["url: \(urls.recorded)"] + recorded.outline
    let after = ["url: \(urls.today)"] + today.outline
    guard before != after else { return nil }
    let isSame = zip(before, after).map { renaming.match($0, with: $1) }
    guard explains, before.count != after.count || isSame.contains(false) else { return nil }
    before = before.map(renaming.translate)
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
    return (substitution.wasUsed ? redaction : "") + (didOverlap ? overlap : "")
  }
}

extension PatchLog.Entry {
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
