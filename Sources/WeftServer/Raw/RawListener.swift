/// Accepts ``RawConnection``s until its loop stops.
package struct RawListener: Sendable {
  /// The port that was bound, which the system picks when asked for port 0.
  package let port: Int
  package let connections: AsyncStream<RawConnection>

  package init(host: String, port: Int, on loop: EventLoop) throws(ListenError) {
    let socket = try ListeningSocket(host: host, port: port)
    let (connections, continuation) = AsyncStream<RawConnection>.makeStream()
    self.port = socket.port
    self.connections = connections
    loop.execute {
      // The socket is listening already, so this fails only if the loop has been stopped.
      _ = try? Acceptor(socket: socket.descriptor, on: loop) { arrival in
        guard case .client(let socket, let address) = arrival else { return }
        continuation.yield(RawConnection(adopting: socket, peerAddress: address, on: loop))
      }
    }
  }
}
