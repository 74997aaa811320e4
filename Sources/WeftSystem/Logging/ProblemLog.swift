/// Writes an app's diagnostics and uncaught errors to its log.
package final class ProblemLog: Sendable {
  private let log: Log
  private let diagnosed = Locked<Set<String>>([])

  package init(_ log: Log) {
    self.log = log
  }

  /// Every visitor meets the same slip, so a diagnostic is written only the first time.
  package func record(_ problem: any Error) {
    guard let diagnostic = problem as? Diagnostic else {
      return log.error("\(type(of: problem)): \(problem)")
    }
    guard diagnosed.withLock({ $0.insert(diagnostic.identity).inserted }) else { return }
    log.warning(diagnostic.description)
  }
}
