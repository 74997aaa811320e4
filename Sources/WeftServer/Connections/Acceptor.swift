import CWeftLibUV
import WeftLibC

/// Accepts connections on one loop and passes them on as descriptors that any loop can adopt.
///
/// libuv's own listener copes with a lack of descriptors by closing a spare one. If another thread
/// takes that, it spins. This one rests instead, and clients wait in the kernel's queue.
final class Acceptor: LoopHandle {
  enum Arrival {
    case client(Descriptor, address: String?)
    /// A client is waiting, and the system cannot open another socket.
    case shortage
  }

  /// After accepting this many clients, the acceptor gives the loop's other sockets a turn.
  private static let batchSize = 64
  private static let restTime = Duration.milliseconds(100)

  private let loop: EventLoop
  private let arrived: (Arrival) -> Void
  private var listener: Descriptor?

  init(
    socket: Descriptor, on loop: EventLoop, arrived: @escaping (Arrival) -> Void
  ) throws(SystemError) {
    guard loop.poller.isOpen else { throw SystemError(code: ECANCELED) }
    self.loop = loop
    self.arrived = arrived
    listener = socket
    // This also makes the socket non-blocking.
    try super.init(uv_poll_t.self) { uv_poll_init(loop.poller.pointer, $0, socket.number) }
    watch()
  }

  override func didClose() { listener = nil }

  private func watch() {
    guard isOpen else { return }
    uv_poll_start(pointer(), Int32(UV_READABLE.rawValue)) { handle, status, _ in
      let acceptor = Acceptor.owner(of: handle)
      if status < 0 { acceptor.rest() } else { acceptor.acceptBatch() }
    }
  }

  private func rest() {
    uv_poll_stop(pointer())
    loop.schedule(after: Self.restTime, watch)
  }

  private func acceptBatch() {
    guard let listener else { return }
    for _ in 0..<Self.batchSize {
      do {
        arrived(try Self.acceptOne(from: listener))
      } catch {
        if error.code == EAGAIN { return }
        // Any other error is that of one client, which has gone.
        guard [EMFILE, ENFILE, ENOBUFS, ENOMEM].contains(error.code) else { continue }
        arrived(.shortage)
        return rest()
      }
    }
  }

  private static func acceptOne(from listener: Descriptor) throws(SystemError) -> Arrival {
    var address = sockaddr_storage()
    let socket = try Descriptor(address.fill { accept(listener.number, $0, $1) })
    var isOn: Int32 = 1
    _ = fcntl(socket.number, F_SETFD, FD_CLOEXEC)
    setsockopt(
      socket.number, Int32(IPPROTO_TCP), TCP_NODELAY, &isOn, socklen_t(MemoryLayout<Int32>.size))
    return .client(socket, address: address.host)
  }

  /// Describes a connection that an earlier process has accepted.
  static func client(_ socket: Descriptor) -> Arrival {
    var address = sockaddr_storage()
    _ = address.fill { getpeername(socket.number, $0, $1) }
    return .client(socket, address: address.host)
  }
}

extension sockaddr_storage {
  /// Has a call such as `accept` write the address, and returns its result.
  mutating func fill(
    by call: (UnsafeMutablePointer<sockaddr>, UnsafeMutablePointer<socklen_t>) -> Int32
  ) -> Int32 {
    var size = socklen_t(MemoryLayout<Self>.size)
    return withUnsafeMutablePointer(to: &self) {
      $0.withMemoryRebound(to: sockaddr.self, capacity: 1) { call($0, &size) }
    }
  }

  /// The IP address as text, or nil for another kind of socket.
  var host: String? {
    var copy = self
    var name = [CChar](repeating: 0, count: Int(INET6_ADDRSTRLEN))
    guard copy.fill(by: { address, _ in uv_ip_name(address, &name, name.count) }) == 0 else {
      return nil
    }
    return String(validating: name.prefix { $0 != 0 }, as: UTF8.self)
  }

  /// Both kinds of IP address have their port at the same offset.
  var port: Int {
    withUnsafeBytes(of: self) { Int(UInt16(bigEndian: $0.load(as: sockaddr_in.self).sin_port)) }
  }
}
