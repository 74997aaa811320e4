import CWeftLibUV

/// Owns a libuv loop. Only ``wake()`` may be called by a thread that does not hold the loop.
final class Poller {
  let pointer: UnsafeMutablePointer<uv_loop_t>
  /// All sockets on the loop share this buffer, since each read is consumed before the next starts.
  let readBuffer: UnsafeMutableRawBufferPointer
  /// This becomes false at ``close()``, after which no handle may be opened.
  private(set) var isOpen = true

  let wakeUp: CallbackHandle
  private let idle: LoopHandle

  init() throws(SystemError) {
    let loop = UnsafeMutablePointer<uv_loop_t>.allocate(capacity: 1)
    do {
      try SystemError.check(uv_loop_init(loop))
      wakeUp = try .wakeUp(on: loop)
      idle = try LoopHandle(uv_idle_t.self) { uv_idle_init(loop, $0) }
    } catch {
      loop.deallocate()
      throw error
    }
    pointer = loop
    readBuffer = .allocate(byteCount: 64 << 10, alignment: 1)
  }

  deinit {
    pointer.deallocate()
    readBuffer.deallocate()
  }

  /// Whether the loop may sleep until there is I/O, or only looks for it in passing.
  var mayBlock = true {
    didSet {
      guard isOpen, mayBlock != oldValue else { return }
      if mayBlock { uv_idle_stop(idle.pointer()) } else { uv_idle_start(idle.pointer()) { _ in } }
    }
  }

  /// Every handle that has not been closed.
  var handles: [LoopHandle] {
    guard isOpen else { return [] }
    var handles: [LoopHandle] = []
    withUnsafeMutablePointer(to: &handles) { handles in
      uv_walk(
        pointer,
        { $1?.assumingMemoryBound(to: [LoopHandle].self).pointee.append(.owner(of: $0)) }, handles)
    }
    return handles.filter(\.isOpen)
  }

  /// Waits for I/O and timers, and runs their callbacks. Returns false once everything has closed.
  func poll() -> Bool {
    if uv_run(pointer, UV_RUN_ONCE) != 0 { return true }
    uv_loop_close(pointer)
    return false
  }

  /// Wakes the loop. The caller must make sure that this never overlaps or follows ``close()``.
  func wake() {
    uv_async_send(wakeUp.pointer())
  }

  /// Closes every handle, after which ``poll()`` comes to an end.
  func close() {
    let handles = handles
    isOpen = false
    for handle in handles { handle.close() }
  }

  /// Runs blocking work on libuv's thread pool. It must not be called after ``close()``.
  func runInThreadPool(_ work: @escaping @Sendable () -> Void) {
    let request = UnsafeMutablePointer<uv_work_t>.allocate(capacity: 1)
    request.initialize(to: uv_work_t())
    request.pointee.data = Retained<@Sendable () -> Void>.pointer(to: work)
    uv_queue_work(
      pointer, request,
      { request in Retained<@Sendable () -> Void>.take(request?.pointee.data)() },
      { request, _ in request?.deallocate() })
  }
}

/// Carries a Swift value through the `void *` of a C callback.
///
/// Each ``pointer(to:)`` needs exactly one ``take(_:)``.
final class Retained<Value> {
  private let value: Value

  private init(_ value: Value) {
    self.value = value
  }

  static func pointer(to value: Value) -> UnsafeMutableRawPointer {
    Unmanaged.passRetained(Retained(value)).toOpaque()
  }

  static func take(_ pointer: UnsafeMutableRawPointer!) -> Value {
    Unmanaged<Retained>.fromOpaque(pointer).takeRetainedValue().value
  }
}
