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

  /// Has SIGINT and SIGTERM end the process. Linux does not do that by itself for the first process of
  /// a container.
  package static func exitOnTermination() {
    for number in [SIGINT, SIGTERM] {
      if getpid() == 1 { signal(number) { _exit(128 + $0) } } else { signal(number, SIG_DFL) }
    }
  }

  /// Yields on each SIGHUP from the moment this returns.
  package static func hangUp() -> AsyncStream<Void> {
    stream(of: [SIGHUP])
  }

  /// Yields on each SIGUSR2 from the moment this returns, and for one that was blocked before.
  package static func replacement() -> AsyncStream<Void> {
    stream(of: [SIGUSR2])
  }

  /// Has the calling thread block exactly these signals.
  package static func block(_ numbers: [Int32]) {
    var set = signalSet(numbers)
    pthread_sigmask(SIG_SETMASK, &set, nil)
  }

  private static func signalSet(_ numbers: [Int32]) -> sigset_t {
    var set = sigset_t()
    sigemptyset(&set)
    for number in numbers { sigaddset(&set, number) }
    return set
  }

  private static func stream(of numbers: [Int32]) -> AsyncStream<Void> {
    let (stream, continuation) = AsyncStream<Void>.makeStream()
    guard let loop = try? EventLoop() else { return stream }
    wait(for: loop) {
      for number in numbers {
        let handle = try? CallbackHandle.signal(number, on: loop.poller)
        handle?.onFire = { continuation.yield() }
      }
      // A process starts with the signals blocked that the one before it had no handler for yet.
      var set = signalSet(numbers)
      pthread_sigmask(SIG_UNBLOCK, &set, nil)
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
