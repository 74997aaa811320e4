import Dispatch
import WeftApp
import WeftLibC

/// Carries a cluster's messages over one Redis channel: one thread listens, and another publishes.
///
/// Whenever either loses a message the link goes down and comes up again, so that those who use it
/// know to catch up.
final class RedisLink: ClusterLink, @unchecked Sendable {
  private struct Outbox {
    var isUp = false
    var messages: [[UInt8]] = []
    var size = 0
  }

  private static let largestOutbox = 16 << 20
  /// After this many seconds of silence the link pings the server.
  private static let pingAfter = 2
  /// After this many seconds of silence the link reconnects.
  private static let giveUpAfter = 5

  private let address: RedisAddress
  private let channel: String
  private let log: Log
  private let outbox = Locked(Outbox())
  private let publishing = DispatchQueue(label: "weft.redis.publish")
  /// Only the publishing queue uses this connection.
  private var publisher: RedisConnection?

  init(address: RedisAddress, name: String, log: Log) {
    self.address = address
    self.log = log
    // All of a server's databases share its channels.
    channel = "weft:1:\(name):\(address.database)"
  }

  func send(_ message: [UInt8]) {
    let (isFirst, overflows) = outbox.withLock { outbox in
      guard outbox.isUp else { return (false, false) }
      outbox.messages.append(message)
      outbox.size += message.count + 64
      return (outbox.messages.count == 1, outbox.size > Self.largestOutbox)
    }
    if overflows {
      goDown(because: BackEndError("Redis at \(address) cannot keep up with what is published."))
    } else if isFirst {
      publishing.async { self.publish() }
    }
  }

  /// Starts listening, and goes on for as long as anyone holds the link.
  func start(_ receive: @escaping @Sendable (ClusterEvent) -> Void) {
    DispatchQueue(label: "weft.redis.listen").async { [weak self] in
      var subscription: Subscription?
      while self?.listen(to: &subscription, receive) != nil {}
    }
  }

  private struct Subscription {
    let connection: RedisConnection
    var silentSeconds = 0
  }

  /// Takes one step, of about a second at most while the server answers.
  private func listen(to subscription: inout Subscription?, _ receive: (ClusterEvent) -> Void) {
    do throws(BackEndError) {
      guard var current = subscription else {
        let connection = try RedisConnection(to: address)
        _ = try connection.run([["SUBSCRIBE", channel]])
        subscription = Subscription(connection: connection)
        outbox.withLock { $0.isUp = true }
        return receive(.connected)
      }
      for message in try messages(of: &current) { receive(.message(message)) }
      subscription = current
      if outbox.withLock({ $0.isUp }) { return }
    } catch {
      goDown(because: error)
    }
    if subscription != nil { receive(.disconnected) }
    subscription = nil
    usleep(.random(in: 150_000...350_000))
  }

  private func messages(of subscription: inout Subscription) throws(BackEndError) -> [[UInt8]] {
    let connection = subscription.connection
    guard let replies = try connection.receive() else {
      subscription.silentSeconds += 1
      if subscription.silentSeconds == Self.pingAfter { try connection.send(["PING"]) }
      if subscription.silentSeconds == Self.giveUpAfter {
        throw connection.failure("It does not answer")
      }
      return []
    }
    subscription.silentSeconds = 0
    return replies.map(\.items).filter { $0.first?.text == "message" }.compactMap(\.last?.content)
  }

  private func publish() {
    let messages = outbox.withLock { outbox in
      defer { outbox = Outbox(isUp: outbox.isUp) }
      return outbox.messages
    }
    let commands = messages.map { message in
      var command: RedisCommand = ["PUBLISH", channel]
      command.add(bytes: message)
      return command
    }
    if commands.isEmpty { return }
    do throws(BackEndError) {
      _ = try RedisConnection.reusing(&publisher, to: address).run(commands)
    } catch {
      goDown(because: error)
    }
  }

  private func goDown(because cause: BackEndError) {
    outbox.withLock { $0 = Outbox() }
    log.warning("\(cause) This node carries on alone, and keeps trying.")
  }
}
