/// Carries messages between the nodes of a cluster. Topics and presence are built on it.
public protocol ClusterLink: Sendable {
  /// Sends a message to every node, this one included, without waiting. Messages of one node keep
  /// their order. While the link is down they are dropped.
  func send(_ message: [UInt8])

  /// Starts the link. `receive` is called for one event at a time, on any thread.
  func start(_ receive: @escaping @Sendable (ClusterEvent) -> Void)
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
