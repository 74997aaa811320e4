import WeftApp
import WeftCore

#if canImport(Glibc)
  import Glibc
#else
  import Darwin
#endif

/// Writes an app's problems to standard error, one line each.
package final class ServerLog: Sendable {
  private let diagnosed = Locked<Set<String>>([])

  package init() {}

  /// Every visitor meets the same slip, so a diagnostic is written only the first time.
  package func record(_ problem: any Error) {
    guard let diagnostic = problem as? Diagnostic else {
      return Self.writeLine("error: \(type(of: problem)): \(problem)")
    }
    guard diagnosed.withLock({ $0.insert(diagnostic.identity).inserted }) else { return }
    Self.writeLine("warning: \(diagnostic)")
  }

  /// Writes unbuffered. Control characters become spaces, so no visitor's text can forge a line.
  package static func writeLine(_ text: String, to descriptor: Int32 = STDERR_FILENO) {
    let bytes = text.utf8.map { $0 < 0x20 || $0 == 0x7F ? 0x20 : $0 } + [0x0A]
    _ = write(descriptor, bytes, bytes.count)
  }
}
