/// Wakes a replay's sleepers in the order and at the times that a log says.
struct RecordedTimers {
  /// How far a real timer may be from its deadline by the wall clock.
  private static let jitter = Duration.milliseconds(50)
  /// How overdue a sleeper must be to be sure that the recorded app did not have it.
  private static let patience = Duration.seconds(1)

  private var ordinals: Set<Int> = []

  init(in log: PatchLog) {
    for entry in log.entries {
      if case .wake(let ordinal, _) = entry.kind { ordinals.insert(ordinal) }
    }
  }

  /// Wakes the sleeper that a `wake` line stands for. Returns how it has changed, if it has.
  func wake(_ ordinal: Int, thatSlept milliseconds: Int?, on clock: VirtualClock) -> String? {
    func isAsRecorded(_ sleeper: VirtualClock.Sleeper) -> Bool {
      // A quicker service moves a sleep's start, so either its length or its end may differ.
      let lateness = clock.now - sleeper.deadline
      return milliseconds.map {
        ($0 - 5...$0 + 5).contains(max(sleeper.duration.wholeMilliseconds, 0))
      } ?? true
        || (.zero - Self.jitter...Self.jitter).contains(lateness)
    }
    let sleepers = clock.sleepers
    let numbered = sleepers.filter { $0.ordinal == ordinal }
    let others = sleepers.filter { $0.deadline <= clock.now + Self.jitter }
    guard let sleeper = (numbered + others).first(where: isAsRecorded) ?? numbered.first else {
      return nil
    }
    clock.wake(sleeper)
    guard let milliseconds, !isAsRecorded(sleeper) else { return nil }
    return "it slept \(milliseconds) ms, and today sleeps \(sleeper.duration.wholeMilliseconds) ms"
  }

  /// Wakes the sleepers that are new in today's app, so that what they do shows as a difference.
  func wakeUnrecorded(on clock: VirtualClock, before time: Duration) {
    for sleeper in clock.sleepers
    where sleeper.deadline + Self.patience < time && sleeper.ordinal.map(ordinals.contains) != true
    {
      clock.wake(sleeper)
    }
  }
}
