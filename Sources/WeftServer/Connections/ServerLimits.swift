import WeftHTTP

/// What one client may take of the server's memory and time. Sizes are in bytes.
///
/// This is a class so that every connection shares one copy.
package final class ServerLimits: Sendable {
  package let request: RequestLimits
  /// A WebSocket message; past it comes close code 1009.
  package let messageSize: Int
  /// Output waiting for a WebSocket peer; past it, the next send drops the peer.
  package let queuedOutputSize: Int
  /// Open connections on all loops; past it comes a 503.
  package let connections: Int
  /// For a TLS handshake.
  package let handshakeTimeout: Duration
  /// For a request to begin. It outlasts the 60 seconds that proxies commonly keep a connection.
  package let idleTimeout: Duration
  /// For a request's whole head, from its first byte; then comes a 408.
  package let headTimeout: Duration
  /// For each 16 KiB of a request's body; then comes a 408.
  package let bodyTimeout: Duration
  /// For a peer to accept any of the output that is waiting for it.
  package let writeTimeout: Duration
  /// For a peer to close its side after we have closed ours.
  package let lingerTimeout: Duration
  /// Between pings of an idle WebSocket, and for the answer. Two of these pass before the first
  /// ping at most, which is within the 60 seconds of silence that proxies commonly allow.
  package let pingInterval: Duration
  /// For responses in flight when the server stops.
  package let shutdownTimeout: Duration

  package init(
    request: RequestLimits = RequestLimits(),
    messageSize: Int = WebSocketParser.defaultMessageSizeLimit,
    queuedOutputSize: Int = 16 << 20,
    connections: Int = 100_000,
    handshakeTimeout: Duration = .seconds(30),
    idleTimeout: Duration = .seconds(75),
    headTimeout: Duration = .seconds(15),
    bodyTimeout: Duration = .seconds(30),
    writeTimeout: Duration = .seconds(60),
    lingerTimeout: Duration = .seconds(5),
    pingInterval: Duration = .seconds(25),
    shutdownTimeout: Duration = .seconds(3)
  ) {
    self.request = request
    self.messageSize = messageSize
    self.queuedOutputSize = queuedOutputSize
    self.connections = connections
    self.handshakeTimeout = handshakeTimeout
    self.idleTimeout = idleTimeout
    self.headTimeout = headTimeout
    self.bodyTimeout = bodyTimeout
    self.writeTimeout = writeTimeout
    self.lingerTimeout = lingerTimeout
    self.pingInterval = pingInterval
    self.shutdownTimeout = shutdownTimeout
  }
}
