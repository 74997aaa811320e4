import WeftCrypto

@testable import WeftTesting

/// Joins apps in one process, and delivers at once.
final class MemoryCluster: Sendable {
  struct Link: ClusterLink {
    let cluster: MemoryCluster
    let name: String

    func send(_ message: [UInt8]) {
      guard cluster.nodes.withLock({ $0[name]?.isUp == true }) else { return }
      cluster.sent.withLock { $0.append(message) }
      cluster.deliver(message)
    }

    func send(_ message: [UInt8], to channel: String) {
      guard cluster.nodes.withLock({ $0[name]?.isUp == true }) else { return }
      cluster.sent.withLock { $0.append(message) }
      cluster.deliver(message) { cluster.channels(of: $0).contains(channel) }
    }

    func subscribe(to channel: String) {
      cluster.subscriptions.withLock { _ = $0[name, default: []].insert(channel) }
    }

    func unsubscribe(from channel: String) {
      cluster.subscriptions.withLock { _ = $0[name]?.remove(channel) }
    }

    func start(_ receive: @escaping @Sendable (ClusterEvent) -> Void) {
      cluster.nodes.withLock { $0[name] = (receive, false) }
      cluster.set(name, isUp: true)
    }
  }

  let sent = Locked<[[UInt8]]>([])
  private let nodes = Locked<[String: (receive: @Sendable (ClusterEvent) -> Void, isUp: Bool)]>([:])

  private let subscriptions = Locked<[String: Set<String>]>([:])

  func channels(of name: String) -> Set<String> { subscriptions.withLock { $0[name] ?? [] } }

  static let key = SecretKey(secret: TestServer.secret, purpose: "cluster 2")

  /// What has been sent, as a node reads it.
  var openedMessages: [String] {
    sent.withLock { $0 }.map {
      String(decoding: Self.key.open($0, context: "cluster") ?? [], as: UTF8.self)
    }
  }

  func link(_ name: String) -> Link { Link(cluster: self, name: name) }

  func set(_ name: String, isUp: Bool) {
    nodes.withLock { $0[name]?.isUp = isUp }
    nodes.withLock { $0[name] }?.receive(isUp ? .connected : .disconnected)
  }

  func deliver(_ message: [UInt8], to isWanted: (String) -> Bool = { _ in true }) {
    for (name, node) in nodes.withLock({ $0 }) where node.isUp && isWanted(name) {
      node.receive(.message(message))
    }
  }
}
