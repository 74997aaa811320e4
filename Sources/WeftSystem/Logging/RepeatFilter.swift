/// Lets each kind of problem through once a minute, however often it is met.
package final class RepeatFilter: Sendable {
  private let clock: EnvironmentClock
  private let quietUntil = Locked<[String: EnvironmentClock.Instant]>([:])

  package init(clock: EnvironmentClock) {
    self.clock = clock
  }

  package func admit(_ kind: String) -> Bool {
    let now = clock.now
    return quietUntil.withLock { times in
      if let time = times[kind], time > now { return false }
      times = times.filter { $0.value > now }
      times[kind] = now.advanced(by: .seconds(60))
      return true
    }
  }
}
