import CWeftLibUV
import WeftLibC

/// A connection's bytes, for a relay. Any thread may use it.
///
/// It has no limits and no back-pressure, so it suits only a developer's own machine.
package final class RawConnection: @unchecked Sendable {
  package typealias Piece = (bytes: [UInt8], arrival: ContinuousClock.Instant)

  private final class Handle: TCPHandle {
    var input: AsyncStream<Piece>.Continuation?
    var queuedWrites = 0
    var isFinishing = false

    override func didRead(_ bytes: UnsafeRawBufferPointer) { input?.yield((Array(bytes), .now)) }
    override func didReadToEnd() { input?.finish() }
    override func didClose() { input?.finish() }

    override func didFinishQueuedWrite() {
      queuedWrites -= 1
      closeIfFinished()
    }

    func closeIfFinished() {
      if isFinishing, queuedWrites == 0 { close() }
    }
  }

  /// What the peer sends. It ends when either side closes.
  package let input: AsyncStream<Piece>
  package let peerAddress: String?

  private let loop: EventLoop
  /// Only the loop uses the handle. It is nil if the socket could not be adopted.
  private var handle: Handle?

  init(adopting socket: Descriptor, peerAddress: String?, on loop: EventLoop) {
    let (input, continuation) = AsyncStream<Piece>.makeStream()
    self.input = input
    self.peerAddress = peerAddress
    self.loop = loop
    loop.execute { [self] in
      guard let handle = try? Handle(on: loop), (try? handle.adopt(socket)) != nil else {
        return continuation.finish()
      }
      self.handle = handle
      handle.input = continuation
      uv_tcp_nodelay(handle.pointer(), 1)
      handle.resumeReading()
    }
  }

  /// Connects to a port of 127.0.0.1, which takes no time worth waiting for.
  package convenience init(toLocalPort port: Int, on loop: EventLoop) throws(SystemError) {
    let descriptor = try Descriptor(socket(AF_INET, WEFT_SOCK_STREAM, 0))
    var address = sockaddr_in()
    try SystemError.check(uv_ip4_addr("127.0.0.1", Int32(clamping: port), &address))
    let status = withUnsafePointer(to: address) {
      $0.withMemoryRebound(to: sockaddr.self, capacity: 1) {
        connect(descriptor.number, $0, socklen_t(MemoryLayout<sockaddr_in>.size))
      }
    }
    guard status == 0, fcntl(descriptor.number, F_SETFD, FD_CLOEXEC) == 0 else { throw .last }
    self.init(adopting: descriptor, peerAddress: nil, on: loop)
  }

  package func write(_ bytes: [UInt8]) {
    guard !bytes.isEmpty else { return }
    loop.execute { [self] in
      handle?.queuedWrites += 1
      handle?.queueWrite(bytes[...])
    }
  }

  /// Closes the connection once all that was written has left.
  package func finish() {
    loop.execute { [self] in
      handle?.isFinishing = true
      handle?.closeIfFinished()
    }
  }
}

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
