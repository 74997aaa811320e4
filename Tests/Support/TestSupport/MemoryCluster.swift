import WeftTesting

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

    func start(_ receive: @escaping @Sendable (ClusterEvent) -> Void) {
      cluster.nodes.withLock { $0[name] = (receive, false) }
      cluster.set(name, isUp: true)
    }
  }

  let sent = Locked<[[UInt8]]>([])
  private let nodes = Locked<[String: (receive: @Sendable (ClusterEvent) -> Void, isUp: Bool)]>([:])

  func link(_ name: String) -> Link { Link(cluster: self, name: name) }

  func set(_ name: String, isUp: Bool) {
    nodes.withLock { $0[name]?.isUp = isUp }
    nodes.withLock { $0[name] }?.receive(isUp ? .connected : .disconnected)
  }

  func deliver(_ message: [UInt8]) {
    for node in nodes.withLock({ $0 }).values where node.isUp { node.receive(.message(message)) }
  }
}
