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

  /// Runs commands and returns their replies. It calls `commands` on the client's thread.
  func run(_ commands: @escaping @Sendable () -> [RedisCommand]) async throws -> [RedisReply] {
    try checkForOutage()
    return try await withCheckedThrowingContinuation { continuation in
      queue.async { continuation.resume(with: Result { try self.runHere(commands()) }) }
    }
  }

  private func checkForOutage() throws {
    if let cause = outage.withLock({ $0 }) { throw cause }
  }

  private func runHere(_ commands: [RedisCommand]) throws -> [RedisReply] {
    try checkForOutage()
    let start = ContinuousClock.now
    do throws(BackEndError) {
      return try RedisConnection.reusing(&connection, to: address).run(commands)
    } catch {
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
