import Dispatch
import WeftLibC

/// One thread that does I/O, timers and Swift concurrency jobs, one thing at a time.
///
/// Because the loop is itself the executor, an event travels from its socket to its handler and
/// back without changing threads. Jobs run between two polls, and never inside one, so that a
/// ``Watchdog`` can give the loop to another thread while one of them is stalled.
package final class EventLoop: SerialExecutor, TaskExecutor, @unchecked Sendable {
  private typealias Work = @Sendable () -> Void

  /// How long work that keeps making more work may go on before I/O has its turn.
  private static let workBudget = Duration.milliseconds(1)

  /// What the loop's sockets have carried. Read it only on the loop.
  package internal(set) var traffic = Traffic()

  // These belong to the loop's thread too.
  let poller: Poller
  private(set) lazy var deflater = MessageDeflater()
  private(set) lazy var inflater = MessageInflater()
  private var queue = WorkQueue()
  /// The hold of the thread that runs the loop, for the watchdog.
  let hold = Locked<LoopHold?>(nil)

  /// Work from other threads, or `nil` once the loop has stopped.
  private let inbox = Locked<[Work]?>([])
  /// This queue takes over when the thread has ended, so that a task which outlives the loop still
  /// finishes.
  private let successor: DispatchQueue

  /// Starts the loop's thread, which runs until ``stop()``.
  package init() throws(SystemError) {
    poller = try Poller()
    // Releasing a queue that was never activated traps, so every path from here calls `run`.
    successor = DispatchQueue(label: "weft.stopped-loop", attributes: .initiallyInactive)
    poller.wakeUp.onFire = collectInbox
    guard startThread(run) else {
      poller.close()
      run()
      throw SystemError(code: EAGAIN)
    }
    Watchdog.shared.watch(self)
  }

  /// Whether the caller is running on this loop, and may use all that belongs to it.
  package var isCurrent: Bool { LoopHold.isFirm(on: self) }

  /// Runs `work` on the loop, later and in the order given. Any thread may call this.
  ///
  /// Work from the loop's own thread takes no lock, and runs before the loop next sleeps. After
  /// ``stop()``, work still runs one piece at a time, but has no sockets or timers.
  package func execute(_ work: @escaping @Sendable () -> Void) {
    let isQueued = LoopHold.ifHeld(self) {
      guard poller.isOpen else { return false }
      queue.append(work)
      poller.mayBlock = false
      return true
    }
    guard !isQueued else { return }
    inbox.withLock { inbox in
      guard inbox != nil else { return passToSuccessor(work) }
      inbox?.append(work)
      poller.wake()
    }
  }

  /// Runs `work` on the loop and returns its result.
  package func perform<Result: Sendable>(_ work: @escaping @Sendable () -> Result) async -> Result {
    await withCheckedContinuation { continuation in
      execute { continuation.resume(returning: work()) }
    }
  }

  /// Closes every socket and timer on the loop and ends its thread.
  package func stop() async {
    await perform { self.close() }
    // The successor starts only once the thread is done.
    await perform {}
  }

  package func enqueue(_ job: consuming ExecutorJob) {
    let job = UnownedJob(job)
    execute {
      job.runSynchronously(
        isolatedTo: self.asUnownedSerialExecutor(), taskExecutor: self.asUnownedTaskExecutor())
    }
  }

  package func asUnownedSerialExecutor() -> UnownedSerialExecutor {
    UnownedSerialExecutor(ordinary: self)
  }

  package func asUnownedTaskExecutor() -> UnownedTaskExecutor {
    UnownedTaskExecutor(ordinary: self)
  }

  package func checkIsolated() {
    precondition(isCurrent, "This must run on its event loop; reach it with execute(_:).")
  }

  /// Runs the loop on the calling thread, until it stops or the thread loses it.
  @Sendable func run() {
    LoopHold.take(self) { hold in
      self.hold.withLock { $0 = hold }
      repeat {
        guard runQueue(with: hold) else { return }
      } while poller.poll()
      self.hold.withLock { $0 = nil }
      successor.activate()
    }
  }

  private func collectInbox() {
    inbox.withLock { inbox in
      for work in inbox ?? [] { queue.append(work) }
      inbox?.removeAll()
    }
  }

  /// Returns false if the loop has gone to another thread.
  private func runQueue(with hold: LoopHold) -> Bool {
    guard !queue.isEmpty else { return true }
    let deadline = ContinuousClock.now + Self.workBudget
    Watchdog.shared.wake()
    repeat {
      queue.popFirst()?()
      if hold.isTaken {
        hold.loosen()
      } else if !hold.isSpoiled || !startThread(run) {
        continue
      }
      if hold.isSpoiled { parkThread() }
      return false
    } while !queue.isEmpty && ContinuousClock.now < deadline
    poller.mayBlock = queue.isEmpty
    return true
  }

  /// The part of ``stop()`` that runs on the loop.
  func close() {
    inbox.withLock { inbox in
      while let work = queue.popFirst() { passToSuccessor(work) }
      for work in inbox.take() ?? [] { passToSuccessor(work) }
    }
    poller.close()
  }

  private func passToSuccessor(_ work: @escaping Work) {
    successor.async { LoopHold.take(self) { _ in work() } }
  }
}

/// A first-in, first-out queue that keeps its memory, and lets go of each job as it is taken.
private struct WorkQueue {
  private var arrived: [@Sendable () -> Void] = []
  /// The jobs whose turn comes first, with the next at the end.
  private var due: [@Sendable () -> Void] = []

  var isEmpty: Bool { due.isEmpty && arrived.isEmpty }

  mutating func append(_ work: @escaping @Sendable () -> Void) {
    arrived.append(work)
  }

  mutating func popFirst() -> (@Sendable () -> Void)? {
    if due.isEmpty {
      swap(&due, &arrived)
      due.reverse()
    }
    return due.popLast()
  }
}

/// What the sockets of one loop have carried. Bytes are counted as they are on the wire.
package struct Traffic: Equatable, Sendable {
  package var bytesIn = 0
  package var bytesOut = 0
  package var openConnections = 0
}
