/// What a recorded tab's log needs beside its events and frames: the answers of services and the
/// stored values that it used. It also keeps the trail from which a failure's log is made.
///
/// It belongs to the tab's domain, and begins before the page's loader does. Only the trail is
/// read from another thread, after a trap.
package final class TabJournal: DomainWitness, @unchecked Sendable {
  /// What the source of a `saw` line starts with, if that has one of the browser's stored values.
  static let storedSource = "storage "

  /// Whether only a page's guards are running. When they do depends on the time, so a replay
  /// cannot count their calls.
  @TaskLocal static var isCheckingGuards = false

  /// Is called when the trail should start again from a checkpoint.
  var onTrailFull: (() -> Void)?
  private(set) weak var tap: SessionTap?
  private let playback: Playback?
  private let caretaker: Caretaker
  private let clock: EnvironmentClock
  private let sink: TabFailure.Sink?
  private let trail: Locked<Trail>?
  private var isLive = false
  /// What has happened before there was a tap.
  private var early: [PatchLog.Entry.Kind] = []
  private var callCounts: [String: Int] = [:]
  private var openCallCount = 0
  /// The latest answer of each method, as a standing one.
  private var latest: [String: PatchLog.Answer] = [:]
  private var loggedStanding: [String: PatchLog.Answer] = [:]

  /// Without a `sink` there is no trail.
  init(
    url: String, user: String?, in environment: AppEnvironment, caretaker: Caretaker,
    sink: TabFailure.Sink?
  ) {
    playback = environment.playback
    self.caretaker = caretaker
    clock = environment.clock
    self.sink = sink
    trail = sink.map { _ in
      var header = PatchLog(url: url, start: environment.clock.now.sinceOrigin.wholeMilliseconds)
      header.setting.prefix = environment.prefix.path.isEmpty ? nil : environment.prefix.path
      header.setting.user = user
      return Locked(Trail(header: header))
    }
  }

  var keepsTrail: Bool { trail != nil }

  /// Takes the tap of the tab's session, before its first render.
  func attach(_ tap: SessionTap) {
    self.tap = tap
    takeHeader()
    if let trail {
      trail.withLock { $0.forgetFacts() }
      tap.onNote = { [weak self] note in
        let isFull = trail.withLock { trail in
          trail.add(note)
          return trail.needsCheckpoint
        }
        if isFull, note.isFrame { self?.onTrailFull?() }
      }
    }
    for fact in exchange(&early, with: []) { tap.note(fact: fact) }
  }

  /// Notes that the tab is about to go live, by when its tap's header is complete.
  func noteLive() {
    isLive = true
    takeHeader()
  }

  private func takeHeader() {
    guard var header = tap?.header else { return }
    trail?.withLock { trail in
      header.setting.user = trail.header.setting.user
      trail.header = header
    }
  }

  // MARK: Facts

  func note(_ value: SavedValue, storedAs name: String) {
    guard let json = try? value.json() else { return }
    let text = String(decoding: json, as: UTF8.self)
    note(fact: .firstValue(.init(source: Self.storedSource + name, json: text)))
  }

  private func note(fact: PatchLog.Entry.Kind) {
    if let tap { return tap.note(fact: fact) }
    guard !isLive else { return }
    early.append(fact)
    trail?.withLock { $0.add(fact: fact) }
  }

  /// Gets a service's answer, from `ask` or from the log that is being replayed, and notes it.
  func answer<Value: Codable>(
    from source: String, about ids: [String], on domain: Domain, ask: () async throws -> Value
  )
    async throws -> Value
  {
    var call: Int?
    if !Self.isCheckingGuards, playback?.answers.isCatchingUp != true {
      callCounts[source, default: 0] += 1
      call = callCounts[source]
    }
    openCallCount += 1
    let result: Result<Value, any Error>
    do {
      if let recorded = await playback?.answers.answer(
        from: source, call: call, about: ids, isLive: isLive)
      {
        result = .success(try recorded.value(as: Value.self))
      } else {
        result = .success(try await ask())
      }
    } catch {
      result = .failure(error)
    }
    if !domain.isCurrent { await Task.yield() }
    if domain.isCurrent {
      openCallCount -= 1
      if let answer = PatchLog.Answer(result, from: source, call: call, about: ids) { note(answer) }
    }
    return try result.get()
  }

  private func note(_ answer: PatchLog.Answer) {
    if keepsTrail, answer.errorType == nil {
      latest[answer.source] = answer
      latest[answer.source]?.call = nil
    }
    if answer.call == nil {
      guard loggedStanding.updateValue(answer, forKey: answer.source) != answer else { return }
    }
    if answer.call != nil, isLive {
      tap?.note(cause: .answer(answer))
    } else {
      note(fact: .answer(answer))
    }
  }

  // MARK: The trail

  /// Returns whether the trail is full, and starting it again would cut no call in two and forget no secret.
  func isReadyForCheckpoint(secrets digest: Int) -> Bool {
    openCallCount == 0
      && trail?.withLock { $0.needsCheckpoint && $0.canRestart(secrets: digest) } == true
  }

  func restartTrail(from checkpoint: Trail.Checkpoint, secrets digest: Int) {
    trail?.withLock { trail in
      trail.restart(from: checkpoint, afterCalls: callCounts, secrets: digest)
      for source in latest.keys.sorted() {
        if let answer = latest[source] { trail.add(fact: .answer(answer)) }
      }
    }
  }

  func noteError(_ error: any Error, during activity: Activity?) {
    guard keepsTrail else { return }
    fail(with: "\(type(of: error)): \(error)", as: TabFailure.identity(of: error, during: activity))
  }

  package func noteTrap(_ trap: Trap) {
    fail(with: "Trap: \(trap)", as: TabFailure.identity(of: trap))
  }

  private func fail(with words: String, as identity: String) {
    guard let trail = trail?.withLock({ $0 }) else { return }
    sink?(
      TabFailure(identity: identity) { [caretaker, time = clock.now] in
        var log: PatchLog?
        // Encoding the saved state may run the app's code.
        caretaker.contain(Activity("Recording a failure")) {
          log = try? trail.log(endingIn: words, at: time)
        }
        return log
      })
  }
}

extension Domain {
  /// The journal of the domain's tab, if anything records that.
  var journal: TabJournal? { witness as? TabJournal }
}
