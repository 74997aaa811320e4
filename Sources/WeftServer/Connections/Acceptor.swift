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
    var storage = sockaddr_storage()
    var size = socklen_t(MemoryLayout.size(ofValue: storage))
    var name = [CChar](repeating: 0, count: Int(INET6_ADDRSTRLEN))
    let number = withUnsafeMutablePointer(to: &storage) {
      $0.withMemoryRebound(to: sockaddr.self, capacity: 1) { address in
        let number = accept(listener.number, address, &size)
        guard number >= 0 else { return -errno }
        uv_ip_name(address, &name, name.count)
        return number
      }
    }
    try SystemError.check(number)
    var isOn: Int32 = 1
    _ = fcntl(number, F_SETFD, FD_CLOEXEC)
    setsockopt(number, Int32(IPPROTO_TCP), TCP_NODELAY, &isOn, socklen_t(MemoryLayout<Int32>.size))
    let address = String(validating: name.prefix { $0 != 0 }, as: UTF8.self)
    return .client(try Descriptor(number), address: address)
  }
}
