/// Notes what one session does, as cheaply as it can: decoding and redaction happen elsewhere.
/// A session has a tap only while something watches it.
package final class SessionTap: SessionObserver {
  /// An entry that has not been decoded or redacted yet.
  package struct Note: Sendable {
    fileprivate enum Content {
      case frame([UInt8], sentByteCount: Int)
      case other(PatchLog.Entry.Kind)
    }

    fileprivate let milliseconds: Int
    fileprivate let content: Content
    /// The renders that led to a frame.
    package fileprivate(set) var renders: [RenderRecord] = []
    /// How long after its cause a frame was sent.
    package fileprivate(set) var latency: Duration?

    /// The views as they were at a frame, if the watcher has asked for those.
    package fileprivate(set) var views: [ViewSnapshot]?

    /// The stable path of the handler that an event reached.
    package var handlerPath: String? {
      if case .other(.event(_, let path)) = content { path } else { nil }
    }

    package var isFrame: Bool { if case .frame = content { true } else { false } }

    /// Roughly the memory that the note takes.
    var weight: Int {
      let own = MemoryLayout<Self>.stride
      switch content {
      case .frame(let bytes, _): return own + bytes.count
      case .other(.event(let event, let path)):
        return event.values.reduce(own + (path?.utf8.count ?? 0)) { $0 + 16 + $1.utf8.count }
      case .other(.received(let receipt, _)), .other(.firstValue(let receipt)):
        return own + receipt.json.utf8.count
      case .other(.answer(let answer)): return own + answer.json.utf8.count
      case .other: return own
      }
    }

    /// The size on the wire.
    package var byteCount: Int {
      switch content {
      case .frame(_, let sentByteCount): sentByteCount
      case .other(.event(let event, _)): event.bytes.count
      case .other: 0
      }
    }

    package func entry() throws -> PatchLog.Entry {
      switch content {
      case .frame(let bytes, _):
        .init(milliseconds: milliseconds, kind: .frame(try Frame(parsing: bytes)))
      case .other(let kind): .init(milliseconds: milliseconds, kind: kind)
      }
    }
  }

  /// Tells the clock underneath which of the session's sleeps it is asked for, counted from 1.
  @TaskLocal package static var sleepOrdinal: Int?

  /// The log with no entries yet.
  package var header: PatchLog
  /// Gets each note as it is made, whether or not anything watches the session.
  package var onNote: ((Note) -> Void)?
  /// Describes the views for each frame's note.
  package var describeViews: (() -> [ViewSnapshot])?
  /// The sleeps that have not ended, by their ordinals, and how many there have been.
  package private(set) var sleeps: (open: Set<Int>, count: Int) = ([], 0)
  /// Gets each note, the earlier ones included, and nil once the session has ended.
  package var sink: ((Note?) -> Void)? {
    didSet {
      for note in backlog { sink?(note) }
      backlog = []
    }
  }

  package let trace: RenderTrace?
  var receivers = ReceiverTable()
  private let scheduler: any Scheduler
  private let watcher: (any SessionWatcher)?
  private let base: EnvironmentClock
  private var backlog: [Note] = []
  private var causeTime: EnvironmentClock.Instant?
  /// The time that a replay would tell the views now, and their reads since the last cause.
  private var toldMilliseconds = 0
  private var readCount = 0

  package init(
    url: String, clock: EnvironmentClock, scheduler: any Scheduler, watcher: (any SessionWatcher)?
  ) {
    self.watcher = watcher
    trace = watcher == nil ? nil : RenderTrace()
    self.scheduler = scheduler
    base = clock
    header = PatchLog(url: url, start: base.now.sinceOrigin.wholeMilliseconds)
  }

  /// The clock for the session's views. It tells whole milliseconds, as the log does, and notes
  /// what a replay needs to tell the same times and to wake the same sleepers.
  private var clock: EnvironmentClock {
    let tap = Confined(self)
    let scheduler = scheduler
    return EnvironmentClock(
      now: { [base] in scheduler.isCurrent ? tap.value.read() : base.now },
      sleep: { [base] duration in
        guard scheduler.isCurrent else { return try await base.sleep(for: duration) }
        tap.value.sleeps.count += 1
        let ordinal = tap.value.sleeps.count
        tap.value.sleeps.open.insert(ordinal)
        defer { if scheduler.isCurrent { tap.value.sleeps.open.remove(ordinal) } }
        try await Self.$sleepOrdinal.withValue(ordinal) { try await base.sleep(for: duration) }
        let slept = max(duration, .zero).wholeMilliseconds
        if scheduler.isCurrent { tap.value.note(cause: .wake(ordinal, slept: slept)) }
      })
  }

  package func prepare(_ environment: inout EnvironmentValues) {
    environment.clock = clock
    environment.tap = self
  }

  package func sessionWillConnect(_ session: Session) {
    watcher?.watch(session, through: self)
    scheduler.owner?.setCleanup(for: self) { [weak self] in self?.finish() }
  }

  package func note(_ event: ClientMessage.Event, path: String?) {
    note(cause: .event(event, path: path))
  }

  package func note(cause: PatchLog.Entry.Kind) {
    let now = base.now
    causeTime = now
    toldMilliseconds = milliseconds(at: now)
    readCount = 0
    emit(Note(milliseconds: toldMilliseconds, content: .other(cause)))
  }

  /// The time in the log at this moment.
  package var elapsedMilliseconds: Int { milliseconds(at: base.now) }

  /// Notes something that a replay looks up, and that sets nothing off.
  package func note(fact: PatchLog.Entry.Kind) {
    emit(Note(milliseconds: elapsedMilliseconds, content: .other(fact)))
  }

  package func note(frame: [UInt8], sentByteCount: Int) {
    let now = base.now
    var note = Note(
      milliseconds: milliseconds(at: now), content: .frame(frame, sentByteCount: sentByteCount))
    note.renders = trace?.take() ?? []
    note.views = describeViews?()
    note.latency = causeTime?.duration(to: now)
    causeTime = nil
    emit(note)
  }

  package func finish() {
    sink?(nil)
    sink = { _ in }
  }

  private func read() -> EnvironmentClock.Instant {
    watcher?.clockWillBeRead(ordinal: readCount)
    let time = milliseconds(at: base.now)
    if time != toldMilliseconds {
      emit(Note(milliseconds: time, content: .other(.read(readCount))))
    }
    toldMilliseconds = time
    readCount = readCount + 1
    return .init(sinceOrigin: .milliseconds(header.start + time))
  }

  private func milliseconds(at instant: EnvironmentClock.Instant) -> Int {
    max(instant.sinceOrigin.wholeMilliseconds - header.start, 0)
  }

  private func emit(_ note: Note) {
    onNote?(note)
    if let sink { sink(note) } else if watcher != nil { backlog.append(note) }
  }
}

/// Watches the sessions on one event loop.
package protocol SessionWatcher {
  /// This is called as a session goes live, which is the time to set the tap's sink.
  func watch(_ session: Session, through tap: SessionTap)

  /// Lets a replay move its clock just where the recorded one had moved.
  func clockWillBeRead(ordinal: Int)
}
