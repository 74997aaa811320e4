/// Keeps the process within its memory limit. When memory is tight, tabs that have no socket are
/// ended. When it is full all the same, new visitors are turned away. Connected tabs are left alone.
final class MemoryBudget: Sendable {
  /// Ends some tabs, and returns false if there were none to end.
  typealias Shed = @Sendable () async -> Bool

  private struct State {
    var shed: Shed?
    var watch: Task<Void, any Error>?
    var reading = (byteCount: 0, time: ContinuousClock.now - .seconds(1))
    /// The round of shedding that is under way.
    var relief: Task<Void, Never>?
    var lastTrim = ContinuousClock.now - .seconds(1)
  }

  /// How long a measurement is good for.
  private static let readingTime = Duration.milliseconds(10)

  private let limit: Int
  private let caretaker: Caretaker
  private let state = Locked(State())

  init(limit: Int, caretaker: Caretaker) {
    self.limit = limit
    self.caretaker = caretaker
  }

  /// Tabs grow without any visitor arriving, so there is a look every second too.
  func start(shedding shed: @escaping Shed) {
    let watch = Task.detached { [weak self] () async throws -> Void in
      while true {
        try await Task.sleep(for: .seconds(1))
        guard let self else { return }
        if isTight { await relieve().value }
      }
    }
    state.withLock {
      $0.shed = shed
      $0.watch = watch
    }
  }

  func stop() {
    state.withLock { state in
      state.shed = nil
      return state.watch.take()
    }?.cancel()
  }

  var isTight: Bool { isAbove(percent: 70) }

  /// Makes room for a new tab.
  ///
  /// - Throws: A 503 if there is none.
  func admitVisitor() async throws(HTTPError) {
    guard isTight else { return }
    let relief = relieve()
    guard isAbove(percent: 85) else { return }
    let done = Completion<Bool>()
    Task.detached {
      await relief.value
      done.finish(with: true)
    }
    _ = await EnvironmentClock.system.withLimit(.milliseconds(500), done.wait)
    guard isAbove(percent: 85) else { return }
    caretaker.log.warning(
      "New visitors are turned away, since memory is full. Raise --memory-limit, or add a node.")
    throw HTTPError(.serviceUnavailable, "The server is full. Please try again in a moment.")
  }

  private func isAbove(percent: Int, isFresh: Bool = false) -> Bool {
    var reading = state.withLock { $0.reading }
    if isFresh || reading.time.duration(to: .now) > Self.readingTime {
      reading = (MemoryUse.current, .now)
      state.withLock { $0.reading = reading }
    }
    return reading.byteCount > limit / 100 * percent
  }

  private func relieve() -> Task<Void, Never> {
    state.withLock { state in
      let relief =
        state.relief
        ?? Task.detached { [self, shed = state.shed] in
          if let shed { await makeRoom(by: shed) }
          self.state.withLock { $0.relief = nil }
        }
      state.relief = relief
      return relief
    }
  }

  private func makeRoom(by shed: Shed) async {
    // Much of what the process holds may be free already.
    if state.withLock({ $0.lastTrim }).duration(to: .now) > .seconds(1) { await trim() }
    while isAbove(percent: 60, isFresh: true), await shed() { await trim() }
    if caretaker.trapCount > 0, isAbove(percent: 95) {
      caretaker.askForReplacement(because: "Memory is full, and traps have leaked some of it.")
    }
  }

  private func trim() async {
    await inBackground(MemoryUse.trim)
    state.withLock { $0.lastTrim = .now }
  }
}
