import WeftApp

/// Finds out when a server lacks writes that were answered, as a replica may after a failover.
///
/// Each batch of writes ends by raising a count on the server. A replica takes writes in order, so one
/// that has the latest count has them all. Only the client's thread uses this.
final class WriteCounter: @unchecked Sendable {
  private static let lifetime = Duration.seconds(24 * 60 * 60)
  /// Every record that is in use is written within this time.
  private static let doubtTime = Duration.seconds(60 * 60)

  private let key: String
  private var count = 0
  private weak var checked: RedisConnection?
  /// After a loss: when it was found, and the records that have been made good since.
  private var loss: (time: ContinuousClock.Instant, mended: Set<String>)?

  init(prefix: String) {
    key = "\(prefix)writes:\(SecureRandom.token())"
  }

  /// Compares the counts, once for each connection.
  func check(_ connection: RedisConnection) throws {
    if loss?.time.duration(to: .now) ?? .zero > Self.doubtTime { loss = nil }
    guard connection !== checked else { return }
    let stored = try connection.run([["HGET", key, "count"]]).first.flatMap { Int($0.text) } ?? 0
    if stored < count { loss = (.now, []) }
    checked = connection
  }

  /// Whether the server may lack some of what this process has written to a record.
  func isStale(_ record: String) -> Bool {
    loss?.mended.contains(record) == false
  }

  /// Notes that a record has been read or emptied, so that its owner knows what it holds.
  func noteMended(_ records: [String]) {
    loss?.mended.formUnion(records)
  }

  /// Runs `writes`, and returns their replies.
  func run(_ writes: [RedisCommand], on connection: RedisConnection) throws -> [RedisReply] {
    let raising: [RedisCommand] = [
      ["HSET", key, "count", "\(count + 1)"],
      ["PEXPIRE", key, "\(Self.lifetime.asLifetimeInMilliseconds)"],
    ]
    let replies = try connection.run(writes + raising)
    count += 1
    return replies.dropLast(raising.count)
  }
}
