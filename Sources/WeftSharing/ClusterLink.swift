/// Carries messages between the nodes of a cluster. Topics and presence are built on it.
public protocol ClusterLink: Sendable {
  /// Sends a message to every node, this one included, without waiting. Messages of one node keep
  /// their order. While the link is down they are dropped.
  func send(_ message: [UInt8])

  /// Sends a message to the nodes that have subscribed to `channel`, in order with all others.
  /// By default it goes to every node.
  func send(_ message: [UInt8], to channel: String)

  /// Has this node get the messages of a channel, also after an outage. It may block for a few
  /// milliseconds, so that none that is sent after it returns is missed. By default it does nothing.
  func subscribe(to channel: String)

  /// Says that this node has no more use for a channel. By default it does nothing.
  func unsubscribe(from channel: String)

  /// Starts the link. `receive` is called for one event at a time, on any thread.
  func start(_ receive: @escaping @Sendable (ClusterEvent) -> Void)
}

extension ClusterLink {
  /// Sends the message to every node.
  public func send(_ message: [UInt8], to channel: String) { send(message) }

  /// Does nothing, since every node gets every message.
  public func subscribe(to channel: String) {}

  /// Does nothing, since every node gets every message.
  public func unsubscribe(from channel: String) {}
}

/// The name by which the other nodes of a cluster know this process.
package enum NodeName {
  package static let length = 8
  package static let own = String(SecureRandom.token().prefix(length))
}

/// What happens on a ``ClusterLink``.
@nonexhaustive
public enum ClusterEvent: Equatable, Sendable {
  /// The link is up, at first or again.
  case connected
  /// The link is down, and tries to come back.
  case disconnected
  /// A node sent this.
  case message([UInt8])
}

extension EnvironmentValues {
  /// The way to the app's other nodes, if it has any. Set it at start-up.
  public var cluster: (any ClusterLink)? {
    get { self[ofType: (any ClusterLink).self] }
    set { self[ofType: (any ClusterLink).self] = newValue }
  }
}
