/// This node's end of a ``ClusterLink``: it seals and numbers what it sends, and follows the other
/// nodes' numbers to notice losses, repeats and silence.
final class ClusterNode: Sendable {
  static let heartbeatInterval = Duration.seconds(2)
  /// A node that is silent for this long counts as dead.
  static let silenceLimit = Duration.seconds(6)

  enum Body: Codable {
    case message(topic: String, json: String)
    case presence(one: PresenceTable.Announcement)
    case roster(all: [PresenceTable.Announcement])
    /// Asks one node, or with nil every node, for its roster.
    case rollCall(node: String?)
    case heartbeat
  }

  /// What another node sent.
  struct Arrival {
    let node: String
    let body: Result<Body, any Error>
    /// Whether something that the node sent before this has not arrived.
    let followsGap: Bool
    /// Whether to ask the node for its roster.
    let needsRoster: Bool
  }

  /// What a node sent that none of this node's secrets opens.
  struct ForeignMessage: Error {}

  private struct Header: Decodable {
    let node: String
    let number: Int
    let commonCount: Int
    let isCommon: Bool
  }

  private struct Envelope: Codable {
    let node: String
    /// Counts all that the node has sent, and so shows a repeat.
    let number: Int
    /// Counts what it has sent to every node, and so shows a loss.
    let commonCount: Int
    let isCommon: Bool
    let body: Body
  }

  private struct Peer {
    var number = 0
    var commonCount = 0
    var lastHeard: EnvironmentClock.Instant
    var hasRoster = true
  }

  private static let context = "cluster"

  let id = NodeName.own + SecureRandom.token()
  private let link: any ClusterLink
  /// The first seals, and all of them open.
  private let keys: [SecretKey]
  private let outbox = Outbox<Body>()
  private let counts = Locked((all: 0, common: 0))
  private let peers = Locked<[String: Peer]>([:])
  /// How many subscribers each topic has here. One that has none is left at the next heartbeat.
  private let topics = Locked<[String: Int]>([:])

  init(link: any ClusterLink, secrets: [String]) {
    self.link = link
    keys = secrets.map { SecretKey(secret: $0, purpose: "cluster 2") }
  }

  // MARK: Topics

  func addSubscriber(of topic: String) {
    topics.withLock { topics in
      if topics[topic] == nil { for key in keys { link.subscribe(to: key.pseudonym(of: topic)) } }
      topics[topic, default: 0] += 1
    }
  }

  func removeSubscriber(of topic: String) {
    topics.withLock { $0[topic]? -= 1 }
  }

  func leaveUnusedTopics() {
    topics.withLock { topics in
      for (topic, count) in topics where count == 0 {
        topics[topic] = nil
        for key in keys { link.unsubscribe(from: key.pseudonym(of: topic)) }
      }
    }
  }

  // MARK: Sending and receiving

  /// Has the other nodes find a gap, since what was sent on a topic may not have reached them.
  func noteOutage() {
    counts.withLock { $0.common += 1 }
  }

  /// Keeps `body` for the next ``flush()``.
  func add(_ body: Body) {
    outbox.add(body)
  }

  func flush() {
    outbox.flush { body in
      let topic = if case .message(let topic, _) = body { topic } else { String?.none }
      let (number, commonCount) = counts.withLock { counts in
        counts.all += 1
        if topic == nil { counts.common += 1 }
        return counts
      }
      let envelope = Envelope(
        node: id, number: number, commonCount: commonCount, isCommon: topic == nil, body: body)
      guard let json = try? Payload.encode(envelope), let key = keys.first else { return }
      let sealed = key.seal(Array(json.utf8), context: Self.context)
      if let topic { link.send(sealed, to: key.pseudonym(of: topic)) } else { link.send(sealed) }
    }
  }

  /// Returns nil for this node's own messages, and for repeats.
  func receive(_ sealed: [UInt8], at now: EnvironmentClock.Instant) throws -> Arrival? {
    guard let bytes = keys.lazy.compactMap({ $0.open(sealed, context: Self.context) }).first else {
      throw ForeignMessage()
    }
    let json = String(decoding: bytes, as: UTF8.self)
    let header = try Payload.decode(Header.self, from: json)
    guard header.node != id else { return nil }
    let body = Result { try Payload.decode(Envelope.self, from: json).body }
    return peers.withLock { peers -> Arrival? in
      var peer = peers[header.node] ?? Peer(lastHeard: now)
      guard header.number > peer.number else { return nil }
      let followsGap = header.commonCount - (header.isCommon ? 1 : 0) > peer.commonCount
      peer.commonCount = header.commonCount
      peer.number = header.number
      peer.lastHeard = now
      if followsGap { peer.hasRoster = false }
      var asks = followsGap
      switch body {
      case .success(.roster): peer.hasRoster = true
      // The last request may have been lost too.
      case .success(.heartbeat): asks = true
      default: break
      }
      peers[header.node] = peer
      return Arrival(
        node: header.node, body: body, followsGap: followsGap, needsRoster: asks && !peer.hasRoster)
    }
  }

  func hasPeer(named name: String) -> Bool {
    peers.withLock { $0.keys.contains { $0.hasPrefix(name) } }
  }

  /// Forgets the nodes that have been silent for too long. `forget` runs under the lock, so that a
  /// node that speaks up at this moment is forgotten first and learnt again after.
  func removeSilentPeers(at now: EnvironmentClock.Instant, forget: (String) -> Void) {
    peers.withLock { peers in
      for (node, peer) in peers where peer.lastHeard.duration(to: now) >= Self.silenceLimit {
        peers[node] = nil
        forget(node)
      }
    }
  }
}
