import CWeftLibUV

/// A handle whose only output is that it fires: a timer, a signal or a wake-up.
final class CallbackHandle: LoopHandle {
  var onFire: (() -> Void)?

  override func didClose() { onFire = nil }

  private static func fire(_ handle: UnsafeMutableRawPointer?) {
    owner(of: handle).onFire?()
  }

  /// Fires once, after a number of milliseconds.
  static func timer(on poller: Poller, milliseconds: UInt64) throws(SystemError) -> CallbackHandle {
    let handle = try CallbackHandle(uv_timer_t.self) { uv_timer_init(poller.pointer, $0) }
    // The loop's idea of now dates from the start of its turn.
    uv_update_time(poller.pointer)
    uv_timer_start(handle.pointer(), { CallbackHandle.fire($0) }, milliseconds, 0)
    return handle
  }

  /// Fires whenever the process gets the signal.
  static func signal(_ number: Int32, on poller: Poller) throws(SystemError) -> CallbackHandle {
    let handle = try CallbackHandle(uv_signal_t.self) { uv_signal_init(poller.pointer, $0) }
    uv_signal_start(handle.pointer(), { handle, _ in CallbackHandle.fire(handle) }, number)
    return handle
  }

  /// Fires after `uv_async_send`, which any thread may call.
  static func wakeUp(on loop: UnsafeMutablePointer<uv_loop_t>) throws(SystemError) -> CallbackHandle
  {
    try CallbackHandle(uv_async_t.self) { uv_async_init(loop, $0) { CallbackHandle.fire($0) } }
  }
}
