/// Keeps a problem that every tab meets from filling the log.
package final class RepeatFilter: Sendable {
  private let clock: EnvironmentClock
  private let quietUntil = Locked<[String: EnvironmentClock.Instant]>([:])

  package init(clock: EnvironmentClock) {
    self.clock = clock
  }

  /// Returns whether to report this kind of problem. If so, it returns false for the next `interval`.
  package func isNew(_ kind: String, for interval: Duration = .seconds(60)) -> Bool {
    let now = clock.now
    return quietUntil.withLock { times in
      if let time = times[kind], time > now { return false }
      times = times.filter { $0.value > now }
      times[kind] = now.advanced(by: interval)
      return true
    }
  }
}
