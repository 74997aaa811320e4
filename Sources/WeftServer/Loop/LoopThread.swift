import CWeftLibUV
import WeftLibC

/// Starts the threads of event loops, and knows which loop the calling thread is working for.
enum LoopThread {
  /// Rendering recurses through the view tree, and macOS gives a new thread only 512 KiB.
  private static let stackSize = 8 << 20

  private static let currentLoopKey = {
    var key = pthread_key_t()
    pthread_key_create(&key, nil)
    return key
  }()

  static func start(_ body: @escaping @Sendable () -> Void) throws(SystemError) {
    var options = uv_thread_options_t(
      flags: UV_THREAD_HAS_STACK_SIZE.rawValue, stack_size: stackSize)
    let thread = UnsafeMutablePointer<uv_thread_t>.allocate(capacity: 1)
    defer { thread.deallocate() }
    let context = Retained.pointer(to: body)
    let status = uv_thread_create_ex(
      thread, &options,
      { context in
        pthread_detach(pthread_self())
        Retained<@Sendable () -> Void>.take(context)()
      }, context)
    if status < 0 { _ = Retained<@Sendable () -> Void>.take(context) }
    try SystemError.check(status)
  }

  static func isWorking(for loop: EventLoop) -> Bool {
    pthread_getspecific(currentLoopKey) == Unmanaged.passUnretained(loop).toOpaque()
  }

  static func work(for loop: EventLoop, _ body: () -> Void) {
    pthread_setspecific(currentLoopKey, Unmanaged.passUnretained(loop).toOpaque())
    defer { pthread_setspecific(currentLoopKey, nil) }
    body()
  }
}
