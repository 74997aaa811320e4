/// Plays a log's causes, which are events and timers, to a page, and compares the effects.
struct Replay {
  /// A real timer can fire a hair early by the wall clock.
  private static let timerTolerance = Duration.milliseconds(50)

  let page: TestPage
  private let log: PatchLog
  private let substitutes: [String: String]
  /// Each cause with the entries up to the next. The first run has first paint for its cause.
  private let runs: [ArraySlice<PatchLog.Entry>]

  private var narrator = Narrator()
  /// Follows today's page through the same redaction as the recorded one went through.
  private var redactor = Redactor()
  private let today = MemoryDOM()
  private var notesSeen = 0
  /// The report of the first step that differs.
  private var difference: String?

  init(of log: PatchLog, substitutes: [String: String]) {
    self.log = log
    self.substitutes = substitutes
    let starts = [0] + log.entries.indices.filter { log.entries[$0].isCause }
    runs = zip(starts, starts.dropFirst() + [log.entries.count]).map { log.entries[$0..<$1] }
    page = TestPage(clock: VirtualClock(start: .milliseconds(log.start)))
    // An error that the visit met too is part of the recording, and any other shows as a notice.
    page.allowsErrors = true
    scriptClock(for: runs[0])
  }

  /// Plays the whole log, even past a difference, to tell changed markup from changed handlers.
  mutating func run() async throws {
    defer { page.server.recordedReads = [:] }
    guard log.stepCount > 0 else { throw Problem("The log has no steps to replay.") }
    do {
      try await playAll()
    } catch let problem as Problem {
      throw Problem((difference.map { "\($0)\n" } ?? "") + problem.message)
    }
    if let difference {
      throw Problem("\(difference)\nThe replay ran to its end: every event found its handler.")
    }
  }

  private mutating func playAll() async throws {
    var step = 0
    for (index, run) in runs.enumerated() {
      var cause = "first paint"
      let firstStep = index == 0 ? 0 : step + 1
      for entry in run {
        switch narrator.narrate(entry) {
        case .cause(let text): cause = text
        case .step(let number, _): step = number
        case nil: break
        }
      }
      let place = "step \(max(step, firstStep)) (\(cause))"
      if index > 0, let entry = run.first {
        scriptClock(for: run)
        try play(entry, at: place)
        do { try await page.exchange() } catch let problem as Problem {
          throw Problem("The replay stops at \(place). \(problem.message)")
        }
      }
      // A recording can end between an event and its frame.
      let isAnswered = run.contains { $0.frame != nil } || index < runs.count - 1
      if isAnswered, difference == nil { difference = try compare(at: place) }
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

  private func play(_ entry: PatchLog.Entry, at place: String) throws {
    let clock = page.server.clock
    clock.now = time(of: entry)
    switch entry.kind {
    case .wake:
      if let due = clock.nextDeadline, due <= clock.now + Self.timerTolerance { clock.wakeNext() }
    case .event(let event, let path?):
      let node = page.server.withSession { $0.tree.node(withHandler: path, for: event.name) }
      guard case let node?? = node else {
        throw Problem(
          "The replay stops at \(place): no handler has that path today, in:\n"
            + excerpt(of: [page.client.dom.body]))
      }
      page.client.post(
        event.name, values: try event.values.map { try substitute($0, at: place) }, to: node)
    default:
      break
    }
  }

  private func substitute(_ value: String, at place: String) throws -> String {
    guard let field = Redactor.field(in: value) else { return value }
    guard let substitute = substitutes[field] else {
      throw Problem(
        "The replay stops at \(place): a value was redacted. Pass one to use in its place, as "
          + "substitutes: [\(field.debugDescription): \"…\"].")
    }
    return substitute
  }

  private mutating func compare(at place: String) throws -> String? {
    for note in page.server.notes[notesSeen...] {
      try redactor.redact(note.entry()).frame.map { try today.apply($0) }
    }
    notesSeen = page.server.notes.count

    let recorded = narrator.page
    // While a handler was still at work, a quicker stand-in for its service is rightly ahead.
    guard !recorded.nodes.values.contains(where: { $0.attribute(ReservedAttribute.pending) != nil })
    else { return nil }
    let (before, after) = (recorded.outline, today.outline)
    guard before != after else { return nil }
    let thrown = page.server.takeProblems().map { "\nThe page reported: \($0)" }.joined()
    return "The page differs at \(place) (- recorded, + today):\n"
      + lineDiff(from: before, to: after) + thrown
  }
}

extension PatchLog.Entry {
  fileprivate var isCause: Bool {
    switch kind {
    case .event, .wake: true
    case .frame, .read: false
    }
  }
}

extension MemoryDOM {
  fileprivate var outline: [String] {
    ["title: \(title)", "head: \(head)"] + body.outline() + notices.map { "notice: \($0)" }
  }
}
