import CWeftLibUV
import WeftLibC

/// The libuv calls on a connected socket, made safe. A failed read or write closes the socket.
///
/// ``TCPStream`` overrides the `did…` methods and adds the policy.
class TCPHandle: LoopHandle {
  let loop: EventLoop
  private var isReading = false
  private var hasFilledBuffer = false
  private(set) var hasInputEnded = false

  /// Creates a handle that has no socket yet.
  init(on loop: EventLoop) throws(SystemError) {
    guard loop.poller.isOpen else { throw SystemError(code: ECANCELED) }
    self.loop = loop
    try super.init(uv_tcp_t.self) { uv_tcp_init(loop.poller.pointer, $0) }
  }

  /// Takes bytes from the peer, which are valid only during the call.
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

  final func resumeReading() {
    guard isOpen, !isReading, !hasInputEnded else { return }
    isReading = true
    let status = uv_read_start(
      pointer(),
      { handle, _, buffer in buffer?.pointee = TCPHandle.owner(of: handle).nextReadBuffer() },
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

  /// Reads no more, and calls ``didReadToEnd()``.
  final func endInput() {
    pauseReading()
    hasInputEnded = true
    didReadToEnd()
  }

  /// libuv goes on reading a socket that fills the buffer, 32 times over, while the others wait.
  /// An empty buffer puts the rest off to the loop's next turn.
  private func nextReadBuffer() -> uv_buf_t {
    defer { hasFilledBuffer = false }
    return hasFilledBuffer ? uv_buf_t() : uv_buf_t(loop.poller.readBuffer)
  }

  private func completeRead(_ count: Int) {
    if count > 0 {
      hasFilledBuffer = count == loop.poller.readBuffer.count
      didRead(UnsafeRawBufferPointer(rebasing: loop.poller.readBuffer[..<count]))
    } else if count == UV_EOF.rawValue {
      endInput()
    } else if count < 0, count != UV_ENOBUFS.rawValue {
      close()
    }
  }
}

extension uv_buf_t {
  fileprivate init(_ bytes: UnsafeMutableRawBufferPointer) {
    self.init(base: bytes.baseAddress?.assumingMemoryBound(to: CChar.self), len: bytes.count)
  }
}
