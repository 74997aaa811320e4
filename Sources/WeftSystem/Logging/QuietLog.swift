/// Logs a lasting problem once a minute, however often it is met.
package struct QuietLog: Sendable {
  private let log: Log
  private let repeats: RepeatFilter

  package init(_ log: Log, clock: EnvironmentClock = .system) {
    self.log = log
    repeats = RepeatFilter(clock: clock)
  }

  /// Repeats are known by `problem`, so whatever varies belongs in `fields`.
  package func warn(_ problem: String, _ fields: KeyValuePairs<String, Any> = [:]) {
    if repeats.admit(problem) { log.warning(problem, fields) }
  }
}
