import Dispatch
import WeftApp

/// Runs commands on a thread of its own. Once one call has waited in vain, the next fail at once
/// instead of each waiting for its time-out, while the thread keeps trying to connect.
final class RedisClient: @unchecked Sendable {
  private let address: RedisAddress
  private let queue = DispatchQueue(label: "weft.redis")
  private let outage = Locked<BackEndError?>(nil)
  /// Only the queue uses the connection.
  private var connection: RedisConnection?

  init(address: RedisAddress) {
    self.address = address
  }

  /// Calls `work` on the client's thread. If the server turns out not to be the primary any more, it
  /// has changed nothing, and `work` is called again with a new connection.
  func run<Value: Sendable>(_ work: @escaping @Sendable (RedisConnection) throws -> Value)
    async throws -> Value
  {
    try checkForOutage()
    return try await withCheckedThrowingContinuation { continuation in
      queue.async { continuation.resume(with: Result { try self.runHere(work) }) }
    }
  }

  private func checkForOutage() throws {
    if let cause = outage.withLock({ $0 }) { throw cause }
  }

  private func usableConnection() throws -> RedisConnection {
    if let connection, !connection.isBroken { return connection }
    connection = nil
    let new = try RedisConnection(to: address)
    connection = new
    return new
  }

  private func runHere<Value>(_ work: (RedisConnection) throws -> Value) throws -> Value {
    try checkForOutage()
    let start = ContinuousClock.now
    do {
      do { return try work(usableConnection()) } catch  where connection?.isDemoted == true {
        return try work(usableConnection())
      }
    } catch let error as BackEndError {
      // A refusal is quick by itself, and trying again finds the server the moment it is back.
      let wasSlow = start.duration(to: .now) > .milliseconds(500)
      if wasSlow, connection?.isBroken != false { retryLater(after: error) }
      throw error
    }
  }

  private func retryLater(after cause: BackEndError) {
    outage.withLock { $0 = cause }
    queue.asyncAfter(deadline: .now() + .milliseconds(250)) { [weak self] in self?.reconnect() }
  }

  private func reconnect() {
    do throws(BackEndError) {
      connection = try RedisConnection(to: address)
      outage.withLock { $0 = nil }
    } catch {
      retryLater(after: error)
    }
  }
}
