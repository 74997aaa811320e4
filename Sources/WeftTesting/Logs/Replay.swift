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

  init(of log: PatchLog, substitutes: [String: TestSubstitute]) {
    self.log = log
    playback = Playback(of: log)
    urls = (log.url, log.url)
    substitution = Substitution(substitutes)
    timers = RecordedTimers(in: log)
    let starts = [0] + log.entries.indices.filter { log.entries[$0].isCause }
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
    guard log.stepCount > 0 else { throw Problem("The log has no steps to replay.") }
    do {
      try await playAll()
    } catch let problem as Problem {
      throw Problem((difference.map { "\($0)\n" } ?? "") + problem.message)
    }
    if let difference {
      throw Problem("\(difference)\nThe replay ran to its end: every event found its handler.")
    }
    if isAhead {
      print("The log ends while a handler is at work, so its last steps were not compared.")
    }
  }

  private mutating func playAll() async throws {
    var step = 0
    for (index, run) in runs.enumerated() {
      var cause = "first paint"
      let firstStep = index == 0 ? 0 : step + 1
      for entry in run {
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
        try play(entry, at: place)
        do { try await page.exchange() } catch let problem as Problem {
          throw Problem("The replay stops at \(place). \(problem.message)")
        }
      }
      // A cause may share its frame with the next, and a recording can end before the frame.
      let pause = runs.dropFirst(index + 1).first?.first.map {
        $0.milliseconds - (run.last?.milliseconds ?? 0)
      }
      if run.contains(where: { $0.frame != nil }) || pause ?? 0 > Self.longestWaitForFrame,
        difference == nil
      {
        difference = try compare(at: place)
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

  private mutating func play(_ entry: PatchLog.Entry, at place: String) throws {
    let clock = page.server.clock
    clock.now = time(of: entry)
    switch entry.kind {
    case .wake(let ordinal, let slept):
      guard let change = timers.wake(ordinal, thatSlept: slept, on: clock) else { return }
      difference = difference ?? "The page differs at \(place): \(change)."
    case .event(let event, nil) where event.number == 0:
      if event.name == "disconnect" { page.closeSocket() } else { try page.openSocket() }
    case .event(let event, let path?):
      let node = page.withSession {
        playback.node(withHandler: path, for: event.name, in: $0.tree)
      }
      guard case let node?? = node else {
        throw Problem(
          "The replay stops at \(place): no handler has that path today, in:\n"
            + excerpt(of: [page.client.dom.body]))
      }
      page.client.post(event.name, values: try substitution.values(of: event, at: place), to: node)
    case .received(let receipt, let path):
      do { try page.withSession { try playback.play(receipt, at: path, in: $0) } } catch {
        throw Problem("The replay stops at \(place): that value does not decode today. \(error)")
      }
    default:
      break
    }
  }

  private mutating func compare(at place: String) throws -> String? {
    for note in page.recording.notes[notesSeen...] {
      guard let frame = try redactor.redact(note.entry()).frame else { continue }
      try today.apply(frame)
      urls.today = frame.destination ?? urls.today
    }
    notesSeen = page.recording.notes.count

    let recorded = describer.page
    // While a handler was still at work, a quicker stand-in for its service is rightly ahead.
    isAhead = recorded.pendingCount > today.pendingCount
    guard !isAhead else { return nil }
    let before = ["url: \(urls.recorded)"] + recorded.outline
    let after = ["url: \(urls.today)"] + today.outline
    guard before != after else { return nil }
    let thrown = page.server.takeProblems().map { "\nThe page reported: \($0)" }.joined()
    return "The page differs at \(place) (- recorded, + today):\n"
      + lineDiff(from: before, to: after) + thrown + hints
  }

  /// Why a page may differ although the app has not changed.
  private var hints: String {
    let redaction =
      "\nRedacted input was replayed with stand-ins. If the page depends on its exact keys or "
      + "edits, record it with the field filled in one go."
    let overlap =
      "\nThe visit went on while an async handler waited for a service, which now answers at "
      + "once. If their order matters, record it waiting for each handler."
    return (substitution.wasUsed ? redaction : "") + (didOverlap ? overlap : "")
  }
}

extension PatchLog.Entry {
  fileprivate var isCause: Bool {
    switch kind {
    case .event, .wake, .received: true
    case .frame, .read, .firstValue: false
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
