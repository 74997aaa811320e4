import Dispatch

/// One thread that does I/O, timers and Swift concurrency jobs, one thing at a time.
///
/// Because the loop is itself the executor, an event travels from its socket to its handler and
/// back without changing threads.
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
  private var queue: [Work] = []
  private var batch: [Work] = []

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
    do {
      try LoopThread.start { self.run() }
    } catch {
      poller.close()
      run()
      throw error
    }
  }

  /// Whether the caller is running on this loop.
  package var isCurrent: Bool { LoopThread.isWorking(for: self) }

  /// Runs `work` on the loop, later and in the order given. Any thread may call this.
  ///
  /// Work from the loop's own thread takes no lock, and runs before the loop next sleeps. After
  /// ``stop()``, work still runs one piece at a time, but has no sockets or timers.
  package func execute(_ work: @escaping @Sendable () -> Void) {
    if isCurrent, poller.isOpen {
      queue.append(work)
      poller.mayBlock = false
      return
    }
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

  private func run() {
    LoopThread.work(for: self) { poller.run(onWake: collectInbox, afterIO: runQueue) }
    successor.activate()
  }

  private func collectInbox() {
    inbox.withLock { inbox in
      queue += inbox ?? []
      inbox?.removeAll()
    }
  }

  private func runQueue() {
    guard !queue.isEmpty else { return }
    let deadline = ContinuousClock.now + Self.workBudget
    repeat {
      swap(&queue, &batch)
      for work in batch { work() }
      batch.removeAll(keepingCapacity: true)
    } while !queue.isEmpty && ContinuousClock.now < deadline
    poller.mayBlock = queue.isEmpty
  }

  /// The part of ``stop()`` that runs on the loop.
  func close() {
    inbox.withLock { inbox in
      for work in queue + (inbox.take() ?? []) { passToSuccessor(work) }
    }
    queue = []
    poller.close()
  }

  private func passToSuccessor(_ work: @escaping Work) {
    successor.async { LoopThread.work(for: self, work) }
  }
}

/// What the sockets of one loop have carried. Bytes are counted as they are on the wire.
package struct Traffic: Equatable, Sendable {
  package var bytesIn = 0
  package var bytesOut = 0
  package var openConnections = 0
}
