import WeftLibC

/// Runs `body` on a new thread, and returns false if the system has none to give.
package func startThread(_ body: @escaping @Sendable () -> Void) -> Bool {
  final class Box {
    let body: @Sendable () -> Void

    init(_ body: @escaping @Sendable () -> Void) {
      self.body = body
    }
  }
  var attributes = pthread_attr_t()
  pthread_attr_init(&attributes)
  defer { pthread_attr_destroy(&attributes) }
  // Rendering recurses through the view tree, and macOS gives a new thread only 512 KiB.
  pthread_attr_setstacksize(&attributes, 8 << 20)
  pthread_attr_setdetachstate(&attributes, Int32(PTHREAD_CREATE_DETACHED))
  let thread = UnsafeMutablePointer<ThreadHandle>.allocate(capacity: 1)
  defer { thread.deallocate() }
  let box = Unmanaged.passRetained(Box(body))
  let status = pthread_create(
    thread, &attributes,
    { context in
      let address: UnsafeMutableRawPointer? = context
      address.map { Unmanaged<Box>.fromOpaque($0) }?.takeRetainedValue().body()
      return nil
    }, box.toOpaque())
  if status != 0 { box.release() }
  return status == 0
}

#if canImport(Glibc)
  private typealias ThreadHandle = pthread_t
#else
  private typealias ThreadHandle = pthread_t?
#endif

/// Stops the calling thread for good, with whatever it holds.
package func parkThread() -> Never {
  while true { pause() }
}
