import WeftCore
import WeftHTML

/// Logs a lasting problem once a minute, however often it is met.
package final class QuietLog: Sendable {
  private let write: @Sendable (String) -> Void
  private let clock: EnvironmentClock
  private let quietUntil = Locked<[String: EnvironmentClock.Instant]>([:])

  package init(clock: EnvironmentClock = .system, _ write: @escaping @Sendable (String) -> Void) {
    self.clock = clock
    self.write = write
  }

  /// Repeats are known by their text, so it should hold nothing that varies.
  package func warn(_ problem: String) {
    let now = clock.now
    let isDue = quietUntil.withLock { times in
      if let time = times[problem], time > now { return false }
      times = times.filter { $0.value > now }
      times[problem] = now.advanced(by: .seconds(60))
      return true
    }
    if isDue { write("warning: \(problem)") }
  }
}

extension EnvironmentValues {
  private enum ServerLogKey: EnvironmentKey {
    static var defaultValue: @Sendable (String) -> Void { { _ in } }
  }

  /// Writes a line to the server's log, for back ends that start before the app runs.
  package var serverLog: @Sendable (String) -> Void {
    get { self[ServerLogKey.self] }
    set { self[ServerLogKey.self] = newValue }
  }
}
