/// Counts a server's connections, and decides whether there is room for another.
///
/// Use it only on the loop that accepts. Places are given back from any thread.
final class ConnectionCounter {
  /// A connection's share of a limit, given back when the last reference to it goes.
  final class Place: Sendable {
    let isServed: Bool
    private let count: Locked<Int>

    fileprivate init?(in count: Locked<Int>, limit: Int, isServed: Bool) {
      let hasRoom = count.withLock { count in
        guard count < limit else { return false }
        count += 1
        return true
      }
      guard hasRoom else { return nil }
      self.count = count
      self.isServed = isServed
    }

    deinit { count.withLock { $0 -= 1 } }
  }

  private static let warningInterval = Duration.seconds(60)

  private let served = Locked(0)
  private let refused = Locked(0)
  private let mostServed: Int
  private let mostRefused: Int
  private let remedy: String
  private let log: Log?
  private var lastWarning: ContinuousClock.Instant?

  /// Keeps some of the process's `descriptors` for refusals, and for the app's files and databases.
  init(connections: Int, descriptors: Int, log: Log?) {
    let reserve = min(descriptors / 4, 1024)
    mostServed = min(connections, descriptors - reserve)
    mostRefused = reserve / 4
    remedy = mostServed < connections ? "the limit on open files" : "limits.connections"
    self.log = log
  }

  /// Returns a place for a new connection, or `nil` if there is no room even to send a refusal.
  func place() -> Place? {
    if let place = Place(in: served, limit: mostServed, isServed: true) { return place }
    warn("Clients are refused, since \(mostServed) connections are open. Raise \(remedy).")
    return Place(in: refused, limit: mostRefused, isServed: false)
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

/// What belongs to a connection, whichever loop it is on. One loop at a time uses it.
final class Peer: @unchecked Sendable {
  /// The IP address, as text.
  let address: String?
  let tls: TLSSession?
  private let place: ConnectionCounter.Place

  init(address: String?, tls: TLSSession?, place: ConnectionCounter.Place) {
    self.address = address
    self.tls = tls
    self.place = place
  }

  /// Whether the server has room for the peer. If it has none, it only sends a refusal.
  var isServed: Bool { place.isServed }
}
