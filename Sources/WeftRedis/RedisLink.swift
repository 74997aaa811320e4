import Dispatch
import WeftApp
import WeftLibC

/// Carries a cluster's messages over Redis channels: one thread listens, and another publishes.
///
/// Whenever either loses a message the link goes down and comes up again, so that those who use it
/// know to catch up.
final class RedisLink: ClusterLink, @unchecked Sendable {
  private struct Outbox {
    var isUp = false
    var commands: [RedisCommand] = []
    var size = 0
  }

  private static let largestOutbox = 16 << 20
  /// After this much silence the link pings the server.
  private static let pingAfter = Duration.seconds(2)
  /// After this much silence the link reconnects.
  private static let giveUpAfter = Duration.seconds(5)

  private let address: RedisAddress
  /// The channel of all nodes. The names of the others start with it.
  private let common: String
  private let channels = RedisChannels()
  private let log: Log
  private let outbox = Locked(Outbox())
  private let publishing = DispatchQueue(label: "weft.redis.publish")
  /// Only the publishing queue uses this connection.
  private var publisher: RedisConnection?

  init(address: RedisAddress, name: String, log: Log) {
    self.address = address
    self.log = log
    // All of a server's databases share its channels.
    common = "weft:2:\(name):\(address.database):"
  }

  func subscribe(to channel: String) { channels.add(common + channel) }

  func unsubscribe(from channel: String) { channels.remove(common + channel) }

  func send(_ message: [UInt8]) { send(message, to: "") }

  func send(_ message: [UInt8], to channel: String) {
    var command: RedisCommand = ["PUBLISH", common + channel]
    command.add(bytes: message)
    let (isFirst, overflows) = outbox.withLock { outbox in
      guard outbox.isUp else { return (false, false) }
      outbox.commands.append(command)
      outbox.size += message.count + 128
      return (outbox.commands.count == 1, outbox.size > Self.largestOutbox)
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
    var lastHeard = ContinuousClock.now
    var isPinged = false
    var isUp = false
  }

  /// Takes one step, of about a second at most while the server answers.
  private func listen(to subscription: inout Subscription?, _ receive: (ClusterEvent) -> Void) {
    do throws(BackEndError) {
      var current = if let subscription { subscription } else { try subscribe() }
      subscription = current
      let replies = try replies(to: &current)
      subscription = current
      for reply in replies.map(\.items) where reply.count == 3 {
        if reply[0].text == "message" { receive(.message(reply[2].content)) }
        guard reply[0].text == "subscribe" else { continue }
        channels.noteSubscribed(to: reply[1].text)
        guard reply[1].text == common else { continue }
        subscription?.isUp = true
        outbox.withLock { $0.isUp = true }
        receive(.connected)
      }
      if subscription?.isUp == false || outbox.withLock({ $0.isUp }) { return }
    } catch {
      goDown(because: error)
    }
    channels.disconnect()
    // The next primary may be another server, and the old one would still take messages.
    publishing.async { self.publisher = nil }
    if subscription?.isUp == true { receive(.disconnected) }
    subscription = nil
    usleep(.random(in: 150_000...350_000))
  }

  /// The common channel comes last, so the link is up once the server has confirmed that.
  private func subscribe() throws(BackEndError) -> Subscription {
    let connection = try RedisConnection(to: address)
    try connection.send((channels.connect() + [common]).map { ["SUBSCRIBE", $0] })
    return Subscription(connection: connection)
  }

  private func replies(to subscription: inout Subscription) throws(BackEndError) -> [RedisReply] {
    let connection = subscription.connection
    try connection.send(channels.takeCommands())
    if let replies = try connection.receive(orUntil: channels.alarm) {
      subscription.lastHeard = .now
      subscription.isPinged = false
      return replies
    }
    let silence = subscription.lastHeard.duration(to: .now)
    if silence > Self.giveUpAfter { throw connection.breakOff("It does not answer") }
    if silence > Self.pingAfter, !exchange(&subscription.isPinged, with: true) {
      try connection.send([["PING"]])
    }
    return []
  }

  private func publish() {
    let commands = outbox.withLock { outbox in
      defer { outbox = Outbox(isUp: outbox.isUp) }
      return outbox.commands
    }
    if commands.isEmpty { return }
    do throws(BackEndError) {
      if publisher?.isBroken != false { publisher = try RedisConnection(to: address) }
      // A replica takes messages too, and passes them on to nobody but its own subscribers.
      _ = try publisher?.run(commands + [RedisConnection.primaryCheck])
    } catch {
      goDown(because: error)
    }
  }

  private func goDown(because cause: BackEndError) {
    outbox.withLock { $0 = Outbox() }
    log.warning("\(cause) This node carries on alone, and keeps trying.")
  }
}
