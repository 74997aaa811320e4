import CWeftLibUV

/// Owns a libuv handle. Use it only on its loop.
///
/// A handle keeps itself alive until it has closed, so libuv never calls back into freed memory.
/// Every handle on a loop is one of these, which lets the loop list them and close them all.
class LoopHandle {
  private let memory: UnsafeMutableRawPointer
  /// This becomes false at ``close()``, after which the handle must not be passed to libuv.
  private(set) var isOpen = true

  /// Allocates a handle of the given C type and sets it up with its `uv_*_init` function.
  init<Handle>(
    _ type: Handle.Type, initialize: (UnsafeMutablePointer<Handle>) -> Int32
  ) throws(SystemError) {
    let handle = UnsafeMutablePointer<Handle>.allocate(capacity: 1)
    memory = UnsafeMutableRawPointer(handle)
    try SystemError.check(initialize(handle))
    uv_handle_set_data(pointer(), Unmanaged.passRetained(self).toOpaque())
  }

  deinit { memory.deallocate() }

  /// The object that owns a handle which libuv passed to a callback.
  static func owner(of handle: UnsafeMutableRawPointer!) -> Self {
    let data = uv_handle_get_data(handle.assumingMemoryBound(to: uv_handle_t.self))
    return Unmanaged<Self>.fromOpaque(data!).takeUnretainedValue()
  }

  /// The handle as its own C type or as one that it extends, such as `uv_stream_t`.
  final func pointer<Handle>() -> UnsafeMutablePointer<Handle> {
    memory.assumingMemoryBound(to: Handle.self)
  }

  /// Closes the handle. ``didClose()`` follows later, never from inside this call.
  final func close() {
    guard isOpen else { return }
    isOpen = false
    uv_close(pointer()) { handle in
      let owner = LoopHandle.owner(of: handle)
      owner.didClose()
      Unmanaged.passUnretained(owner).release()
    }
  }

  /// Lets a subclass release what it holds.
  func didClose() {}
}
