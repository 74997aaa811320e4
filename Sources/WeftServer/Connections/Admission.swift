import WeftApp
import WeftCore

/// Counts a server's connections, and decides whether there is room for another.
///
/// Use it only on the loop that accepts. Places are given back from any thread.
final class Admission {
  /// A connection's share of a limit, given back when the last reference to it goes.
  final class Place: Sendable {
    let isAdmitted: Bool
    private let count: Locked<Int>

    fileprivate init?(in count: Locked<Int>, limit: Int, isAdmitted: Bool) {
      let hasRoom = count.withLock { count in
        guard count < limit else { return false }
        count += 1
        return true
      }
      guard hasRoom else { return nil }
      self.count = count
      self.isAdmitted = isAdmitted
    }

    deinit { count.withLock { $0 -= 1 } }
  }

  private static let warningInterval = Duration.seconds(60)

  private let admitted = Locked(0)
  private let refused = Locked(0)
  private let mostAdmitted: Int
  private let mostRefused: Int
  private let remedy: String
  private let log: Log?
  private var lastWarning: ContinuousClock.Instant?

  /// Keeps some of the process's `descriptors` for refusals, and for the files and databases of
  /// those who are admitted.
  init(connections: Int, descriptors: Int, log: Log?) {
    let reserve = min(descriptors / 4, 1024)
    mostAdmitted = min(connections, descriptors - reserve)
    mostRefused = reserve / 4
    remedy = mostAdmitted < connections ? "the limit on open files" : "limits.connections"
    self.log = log
  }

  /// Returns `nil` when there is not even room to say no.
  func place() -> Place? {
    if let place = Place(in: admitted, limit: mostAdmitted, isAdmitted: true) { return place }
    warn("Clients are refused, since \(mostAdmitted) connections are open. Raise \(remedy).")
    return Place(in: refused, limit: mostRefused, isAdmitted: false)
  }

  func noteShortage() {
    warn("Clients have to wait, since no socket can be opened. Raise the limit on open files.")
  }

  private func warn(_ message: String) {
    if let lastWarning, .now - lastWarning < Self.warningInterval { return }
    lastWarning = .now
    log?.warning(message)
  }
}
