/// The recent past of one tab: where it started from, and all that it has done since.
///
/// Keeping it decodes nothing. That and redaction wait for ``log(endingIn:at:)``, on another thread.
package struct Trail: Sendable {
  /// A moment at which the tab was at rest, and from which its trail starts again.
  package struct Checkpoint: Sendable {
    fileprivate let page: PageCopy
    fileprivate let url: String
    fileprivate let milliseconds: Int
    fileprivate let openSleeps: [Int]
    fileprivate let sleepCount: Int
    fileprivate var callCounts: [String: Int] = [:]
    fileprivate let state: @Sendable () throws -> String

    /// `state` encodes the tab's saved state as it is at this moment.
    package init(
      _ page: PageCopy, at url: String, of tap: SessionTap,
      state: @escaping @Sendable () throws -> String
    ) {
      self.page = page
      self.url = url
      milliseconds = tap.elapsedMilliseconds
      openSleeps = tap.sleeps.open.sorted()
      sleepCount = tap.sleeps.count
      self.state = state
    }
  }

  /// After this many bytes a checkpoint is due. A tab that cannot make one has four times as many.
  private static let usualWeight = 128 << 10
  private static let mostStretchesWithSecrets = 2

  package var header: PatchLog
  private var checkpoint: Checkpoint?
  /// This is nil once the trail has outgrown its limit, until the next checkpoint.
  private var notes: [SessionTap.Note]? = []
  private var facts: [PatchLog.Entry.Kind] = []
  private var weight = 0
  /// The size of the first frame. A large page gets more room, so that it is seldom copied.
  private var pageWeight: Int?

  /// The stretches before the checkpoint in which the page got secrets. A log has to know those to hide
  /// their copies.
  private var stretchesWithSecrets: [Trail] = []
  /// Stands for the secrets that the page had at the checkpoint.
  private var secretsDigest = 0

  package init(header: PatchLog) {
    self.header = header
  }

  package var needsCheckpoint: Bool { weight > Self.usualWeight + 2 * (pageWeight ?? 0) }

  /// Returns whether the trail can start again, and still know all the secrets that `digest` stands for.
  package func canRestart(secrets digest: Int) -> Bool {
    digest == secretsDigest
      || notes != nil && stretchesWithSecrets.count < Self.mostStretchesWithSecrets
  }

  package mutating func add(_ note: SessionTap.Note) {
    weight += note.weight
    if pageWeight == nil, note.isFrame { pageWeight = weight }
    if let pageWeight, weight > 4 * (Self.usualWeight + pageWeight) { notes = nil }
    notes?.append(note)
  }

  /// Adds something that holds from the start, such as an answer that the page's loader got.
  package mutating func add(fact: PatchLog.Entry.Kind) {
    facts.append(fact)
  }

  /// Drops the facts so far, since the tab's tap is about to note them.
  package mutating func forgetFacts() {
    facts = []
  }

  /// `callCounts` says how often the tab has called each method of a recorded service so far.
  package mutating func restart(
    from checkpoint: Checkpoint, afterCalls callCounts: [String: Int], secrets digest: Int
  ) {
    if exchange(&secretsDigest, with: digest) != digest {
      var stretch = self
      stretch.stretchesWithSecrets = []
      stretchesWithSecrets.append(stretch)
    }
    self.checkpoint = checkpoint
    self.checkpoint?.callCounts = callCounts
    notes = []
    facts = []
    weight = 0
    pageWeight = checkpoint.page.frame.count
  }

  /// Returns the trail as a redacted log, or nil if it is not whole.
  package func log(endingIn failure: String, at time: EnvironmentClock.Instant) throws -> PatchLog?
  {
    var redactor = Redactor()
    for stretch in stretchesWithSecrets {
      _ = try stretch.log(endingIn: "", at: time, redactor: &redactor)
      redactor = Redactor(knowing: redactor)
    }
    return try log(endingIn: failure, at: time, redactor: &redactor)
  }

  private func log(
    endingIn failure: String, at time: EnvironmentClock.Instant, redactor: inout Redactor
  ) throws -> PatchLog? {
    guard let notes else { return nil }
    var log = header
    var entries = try notes.map { try $0.entry() }
    if let checkpoint {
      log = PatchLog(url: checkpoint.url, start: header.start + checkpoint.milliseconds)
      log.setting = header.setting
      log.setting.state = try redactor.concealed(inJSON: checkpoint.state())
      log.setting.origin = .checkpoint
      var renumbering = Renumbering(after: checkpoint)
      let page = try Frame(parsing: checkpoint.page.frame).operations
      let first = Frame(number: 1, acknowledgedEvent: 0, operations: page)
      entries =
        [.init(milliseconds: 0, kind: .frame(first))] + entries.map { renumbering.apply(to: $0) }
    }
    entries.insert(contentsOf: facts.map { .init(milliseconds: 0, kind: $0) }, at: 0)
    let end = max(time.sinceOrigin.wholeMilliseconds - log.start, entries.last?.milliseconds ?? 0)
    entries.append(.init(milliseconds: end, kind: .failure(failure)))

    // Only the page says which fields are secret, so a frame that does not fit it ends the attempt.
    let page = MemoryDOM()
    for entry in entries {
      if let frame = entry.frame { try page.apply(frame) }
      log.append(redactor.redact(entry))
    }
    return log
  }
}

/// Gives the entries after a checkpoint the numbers that they have in a log which starts there.
private struct Renumbering {
  private let checkpoint: Trail.Checkpoint
  /// The new ids of the checkpoint's nodes. It is nil from the next epoch on, which starts afresh.
  private var ids: [Int: Int]?

  init(after checkpoint: Trail.Checkpoint) {
    self.checkpoint = checkpoint
    ids = Dictionary(zip([0] + checkpoint.page.ids, 0...)) { first, _ in first }
  }

  mutating func apply(to entry: PatchLog.Entry) -> PatchLog.Entry {
    var kind = entry.kind
    switch kind {
    case .frame(let old):
      if case .epoch = old.operations.first { ids = nil }
      kind = .frame(
        Frame(
          number: frame(old.number), acknowledgedEvent: old.acknowledgedEvent,
          operations: old.operations.map(renumbered)))
    case .event(let old, let path):
      let event = ClientMessage.Event(
        number: old.number, acknowledgedFrame: frame(old.acknowledgedFrame), node: node(old.node),
        name: old.name, values: old.values)
      kind = .event(event, path: path)
    case .wake(let ordinal, let slept):
      // A restored page starts its open sleeps again, in their order.
      let later = checkpoint.openSleeps.count + ordinal - checkpoint.sleepCount
      kind = .wake(
        checkpoint.openSleeps.firstIndex(of: ordinal).map { $0 + 1 } ?? later, slept: slept)
    case .answer(var answer):
      let earlier = checkpoint.callCounts[answer.source] ?? 0
      answer.call = answer.call.map { $0 - earlier }
      kind = .answer(answer)
    default:
      break
    }
    return .init(milliseconds: max(entry.milliseconds - checkpoint.milliseconds, 0), kind: kind)
  }

  private func frame(_ number: Int) -> Int {
    ids == nil ? number : max(number - checkpoint.page.lastFrame + 1, 0)
  }

  /// A node that had gone by the checkpoint gets an id that no node has.
  private func node(_ id: Int) -> Int {
    guard let ids else { return id }
    let page = checkpoint.page
    return id > page.lastID ? id - page.lastID + page.ids.count : ids[id] ?? -1
  }

  private func renumbered(_ operation: Frame.Operation) -> Frame.Operation {
    switch operation {
    case .text(let id, let text): .text(node: node(id), text)
    case .attribute(let id, let name, let value):
      .attribute(node: node(id), name: name, value: value)
    case .mount(let parent, let previous, let content):
      .mount(parent: node(parent), after: node(previous), content: content)
    case .move(let first, let last, let previous):
      .move(first: node(first), last: node(last), after: node(previous))
    case .remove(let first, let last): .remove(first: node(first), last: node(last))
    case .pending(let id, let isPending): .pending(node: node(id), isPending)
    case .command(let id, let name, let arguments):
      .command(node: node(id), name: name, arguments: arguments)
    case .title, .head, .notice, .epoch, .load: operation
    // A tap gets whole values in place of these.
    case .append, .editPath: operation
    }
  }
}
