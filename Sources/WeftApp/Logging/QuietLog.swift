import WeftCore
import WeftHTML

/// Logs a lasting problem once a minute, however often it is met.
package final class QuietLog: Sendable {
  private let log: Log
  private let clock: EnvironmentClock
  private let quietUntil = Locked<[String: EnvironmentClock.Instant]>([:])

  package init(_ log: Log, clock: EnvironmentClock = .system) {
    self.clock = clock
    self.log = log
  }

  /// Repeats are known by `problem`, so whatever varies belongs in `fields`.
  package func warn(_ problem: String, _ fields: KeyValuePairs<String, Any> = [:]) {
    let now = clock.now
    let isDue = quietUntil.withLock { times in
      if let time = times[problem], time > now { return false }
      times = times.filter { $0.value > now }
      times[problem] = now.advanced(by: .seconds(60))
      return true
    }
    if isDue { log.warning(problem, fields) }
  }
}
