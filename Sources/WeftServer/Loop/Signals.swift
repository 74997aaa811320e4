import Dispatch
import WeftLibC

/// The signals by which a process is told what to do.
package enum Signals {
  /// Yields on each SIGINT or SIGTERM from the moment this returns.
  ///
  /// When the stream is dropped the signals end the process again, as they also do if there are
  /// no resources to watch them with.
  package static func termination() -> AsyncStream<Void> {
    stream(of: [SIGINT, SIGTERM])
  }

  /// Yields on each SIGHUP from the moment this returns.
  package static func hangUp() -> AsyncStream<Void> {
    stream(of: [SIGHUP])
  }

  private static func stream(of numbers: [Int32]) -> AsyncStream<Void> {
    let (stream, continuation) = AsyncStream<Void>.makeStream()
    guard let loop = try? EventLoop() else { return stream }
    wait(for: loop) {
      for number in numbers {
        let handle = try? CallbackHandle.signal(number, on: loop.poller)
        handle?.onFire = { continuation.yield() }
      }
    }
    // The process often exits next, and libuv aborts if a handler is removed while it does.
    continuation.onTermination = { _ in wait(for: loop, toRun: loop.close) }
    return stream
  }

  private static func wait(for loop: EventLoop, toRun work: @escaping @Sendable () -> Void) {
    let done = DispatchSemaphore(value: 0)
    loop.execute {
      work()
      done.signal()
    }
    done.wait()
  }
}
