import CLibUV

#if canImport(Glibc)
  import Glibc
#else
  import Darwin
#endif

/// The libuv calls on a connected socket, made safe. A failed read or write closes the socket.
///
/// ``TCPStream`` overrides the `did…` methods and adds the policy.
class TCPHandle: LoopHandle {
  let loop: EventLoop
  private var isReading = false
  private(set) var hasInputEnded = false

  /// Creates a handle that has no socket yet.
  init(on loop: EventLoop) throws(SystemError) {
    guard loop.poller.isOpen else { throw SystemError(code: ECANCELED) }
    self.loop = loop
    try super.init(uv_tcp_t.self) { uv_tcp_init(loop.poller.pointer, $0) }
  }

  /// The bytes are valid only during the call.
  func didRead(_ bytes: UnsafeRawBufferPointer) {}
  func didReadToEnd() {}
  func didFinishQueuedWrite() {}

  final func adopt(_ socket: Descriptor) throws(SystemError) {
    do {
      try socket.handOver { uv_tcp_open(pointer(), $0) }
    } catch {
      close()
      throw error
    }
  }

  /// Closes the handle but not the connection, which another loop can then adopt.
  final func detach() -> Descriptor? {
    defer { close() }
    var number: uv_os_fd_t = -1
    guard isOpen, uv_fileno(pointer(), &number) == 0 else { return nil }
    return try? Descriptor(fcntl(number, F_DUPFD_CLOEXEC, 0))
  }

  /// The peer's IP address as text, or nil once it has gone.
  final var peerAddress: String? {
    var storage = sockaddr_storage()
    var size = Int32(MemoryLayout.size(ofValue: storage))
    var name = [CChar](repeating: 0, count: Int(INET6_ADDRSTRLEN))
    let isKnown = withUnsafeMutablePointer(to: &storage) {
      $0.withMemoryRebound(to: sockaddr.self, capacity: 1) { address in
        isOpen && uv_tcp_getpeername(pointer(), address, &size) == 0
          && uv_ip_name(address, &name, name.count) == 0
      }
    }
    return isKnown ? String(validating: name.prefix { $0 != 0 }, as: UTF8.self) : nil
  }

  final func resumeReading() {
    guard isOpen, !isReading, !hasInputEnded else { return }
    isReading = true
    let status = uv_read_start(
      pointer(),
      { handle, _, buffer in
        buffer?.pointee = uv_buf_t(TCPHandle.owner(of: handle).loop.poller.readBuffer)
      },
      { handle, count, _ in TCPHandle.owner(of: handle).completeRead(count) })
    if status < 0 { close() }
  }

  final func pauseReading() {
    guard isOpen, isReading else { return }
    isReading = false
    uv_read_stop(pointer())
  }

  /// How much of the queued write the kernel has not taken yet.
  final var unwrittenByteCount: Int { isOpen ? uv_stream_get_write_queue_size(pointer()) : 0 }

  /// Writes what the kernel takes at once, and returns how much that was.
  final func tryWrite(_ bytes: [UInt8]) -> Int {
    guard isOpen else { return 0 }
    let count = bytes.withUnsafeBytes { bytes in
      var buffer = uv_buf_t(UnsafeMutableRawBufferPointer(mutating: bytes))
      return uv_try_write(pointer(), &buffer, 1)
    }
    if count < 0, count != UV_EAGAIN.rawValue { close() }
    return max(Int(count), 0)
  }

  /// Writes the bytes as the peer makes room, then calls ``didFinishQueuedWrite()``.
  final func queueWrite(_ bytes: ArraySlice<UInt8>) {
    guard isOpen else { return }
    // One allocation holds the request and, after it, the bytes that it writes.
    let offset = MemoryLayout<uv_write_t>.stride
    let memory = UnsafeMutableRawPointer.allocate(
      byteCount: offset + bytes.count, alignment: MemoryLayout<uv_write_t>.alignment)
    let copy = UnsafeMutableRawBufferPointer(start: memory + offset, count: bytes.count)
    bytes.withUnsafeBytes { copy.copyMemory(from: $0) }
    var buffer = uv_buf_t(copy)
    let request = memory.bindMemory(to: uv_write_t.self, capacity: 1)
    let status = uv_write(request, pointer(), &buffer, 1) { request, status in
      let owner = TCPHandle.owner(of: request?.pointee.handle)
      request?.deallocate()
      if status < 0 { owner.close() }
      if owner.isOpen { owner.didFinishQueuedWrite() }
    }
    if status < 0 {
      memory.deallocate()
      close()
    }
  }

  /// Tells the peer that nothing more is coming. No write may be queued.
  final func endOutput() {
    var number: uv_os_fd_t = -1
    guard isOpen, uv_fileno(pointer(), &number) == 0 else { return }
    shutdown(number, Int32(SHUT_WR))
  }

  private func completeRead(_ count: Int) {
    if count > 0 {
      didRead(UnsafeRawBufferPointer(rebasing: loop.poller.readBuffer[..<count]))
    } else if count == UV_EOF.rawValue {
      hasInputEnded = true
      didReadToEnd()
    } else if count < 0 {
      close()
    }
  }
}

extension uv_buf_t {
  fileprivate init(_ bytes: UnsafeMutableRawBufferPointer) {
    self.init(base: bytes.baseAddress?.assumingMemoryBound(to: CChar.self), len: bytes.count)
  }
}
