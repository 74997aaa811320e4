/// Work that a loop will run once, after a delay. Use it only on that loop.
///
/// The work runs whether or not anyone keeps the timer, unless the loop stops first.
package final class LoopTimer: @unchecked Sendable {
  private var handle: CallbackHandle?
  private var work: (() -> Void)?

  fileprivate init(on loop: EventLoop, delay: Duration, work: @escaping () -> Void) {
    guard loop.poller.isOpen else { return }
    // libuv counts whole milliseconds from a rounded-down now; one more keeps it from being early.
    let milliseconds = min(max(delay / .milliseconds(1), 0), 0x1p53).rounded(.up) + 1
    self.work = work
    handle = try? .timer(on: loop.poller, milliseconds: UInt64(milliseconds))
    // Going through the queue stops timers that set further timers from starving I/O.
    handle?.onFire = { loop.execute { self.fire() } }
  }

  /// Makes sure that the work does not run, if it has not yet.
  package func cancel() {
    handle.take()?.close()
    work = nil
  }

  private func fire() {
    let work = work
    cancel()
    work?()
  }
}

extension EventLoop {
  /// Runs `work` once `delay` has passed. Call it only on the loop.
  @discardableResult
  package func schedule(after delay: Duration, _ work: @escaping () -> Void) -> LoopTimer {
    checkIsolated()
    return LoopTimer(on: self, delay: delay, work: work)
  }
}
