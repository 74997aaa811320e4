import WeftCore

/// Reports each kind of problem once a minute at most, since every tab meets the same ones.
final class SavingLog: Sendable {
  private let clock: EnvironmentClock
  private let report: @Sendable (SavingProblem) -> Void
  private let lastReports = Locked<[String: EnvironmentClock.Instant]>([:])

  init(clock: EnvironmentClock, report: @escaping @Sendable (SavingProblem) -> Void) {
    self.clock = clock
    self.report = report
  }

  /// `subject` tells the kinds apart, and must not come from data.
  @discardableResult
  func note(_ message: String, about subject: String) -> SavingProblem {
    let (problem, now) = (SavingProblem(message), clock.now)
    let isDue = lastReports.withLock { reports in
      if let last = reports[subject], last.duration(to: now) < .seconds(60) { return false }
      reports[subject] = now
      return true
    }
    if isDue { report(problem) }
    return problem
  }
}
