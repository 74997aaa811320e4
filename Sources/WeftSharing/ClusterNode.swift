/// This node's end of a ``ClusterLink``: it numbers what it sends, and follows the other nodes'
/// numbers to notice losses, repeats and silence.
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

  private struct Header: Decodable {
    let node: String
    let number: Int
  }

  private struct Envelope: Codable {
    let node: String
    let number: Int
    let body: Body
  }

  private struct Peer {
    var number = 0
    var lastHeard: EnvironmentClock.Instant
    var hasRoster = true
  }

  let id = SecureRandom.token()
  private let link: any ClusterLink
  private let outbox = Outbox<Body>()
  private let sentCount = Locked(0)
  private let peers = Locked<[String: Peer]>([:])

  init(link: any ClusterLink) {
    self.link = link
  }

  /// Keeps `body` for the next ``flush()``.
  func add(_ body: Body) {
    outbox.add(body)
  }

  func flush() {
    outbox.flush { body in
      let number = sentCount.withLock { count in
        count += 1
        return count
      }
      let json = try? Payload.encode(Envelope(node: id, number: number, body: body))
      if let json { link.send(Array(json.utf8)) }
    }
  }

  /// Returns nil for this node's own messages, and for repeats.
  func receive(_ bytes: [UInt8], at now: EnvironmentClock.Instant) throws -> Arrival? {
    let json = String(decoding: bytes, as: UTF8.self)
    let header = try Payload.decode(Header.self, from: json)
    guard header.node != id else { return nil }
    let body = Result { try Payload.decode(Envelope.self, from: json).body }
    return peers.withLock { peers -> Arrival? in
      var peer = peers[header.node] ?? Peer(lastHeard: now)
      guard header.number > peer.number else { return nil }
      let followsGap = header.number - 1 > peer.number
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
