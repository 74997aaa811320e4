import CLibUV

#if canImport(Glibc)
  import Glibc
#else
  import Darwin
#endif

/// Accepts connections on one loop and passes them on as descriptors that any loop can adopt.
///
/// When the process is out of descriptors, libuv turns waiting clients away and does not spin.
final class Acceptor: TCPHandle {
  private let accepted: (Descriptor) -> Void

  init(
    socket: Descriptor, on loop: EventLoop, accepted: @escaping (Descriptor) -> Void
  ) throws(SystemError) {
    self.accepted = accepted
    try super.init(on: loop)
    try adopt(socket)
    try SystemError.check(
      uv_listen(pointer(), SOMAXCONN) { handle, status in
        if status == 0 { Acceptor.owner(of: handle).accept() }
      })
  }

  private func accept() {
    guard let client = try? TCPHandle(on: loop) else { return }
    guard uv_accept(pointer(), client.pointer()) == 0 else { return client.close() }
    uv_tcp_nodelay(client.pointer(), 1)
    if let socket = client.detach() { accepted(socket) }
  }
}
