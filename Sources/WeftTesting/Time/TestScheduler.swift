import Dispatch

/// A scheduler that runs nothing until a test tells it to, so that every run has the same order.
public final class TestScheduler: Scheduler {
  private let jobs = Locked<[@Sendable () -> Void]>([])
  /// Only marks the code that runs inside ``run(_:)``; it never has work of its own.
  private let queue = DispatchQueue(label: "weft.test")
  private let blockingWork = DispatchGroup()

  /// Creates a scheduler with no work.
  public init() {
    queue.setSpecific(key: BlockingWork.groupKey, value: blockingWork)
  }

  /// Whether the caller is inside ``run(_:)``.
  public var isCurrent: Bool {
    DispatchQueue.getSpecific(key: BlockingWork.groupKey) === blockingWork
  }

  /// Keeps `work` for the next ``run(_:)``.
  public func schedule(_ work: @escaping @Sendable () -> Void) {
    jobs.withLock { $0.append(work) }
  }

  /// Runs `work` on the scheduler, and then everything scheduled, until nothing is left.
  @discardableResult
  public func run<Result>(_ work: () throws -> Result) rethrows -> Result {
    guard !isCurrent else { return try work() }
    return try queue.sync { () throws -> Result in
      defer { while runScheduledJobs() {} }
      return try work()
    }
  }

  /// Like ``run(_:)``, but also waits for `offload` and `BlockingExecutor` work and what follows it.
  public func settle() async {
    repeat {
      run {}
      await blockingWork.finished()
    } while jobs.withLock({ !$0.isEmpty })
  }

  /// Settles until `condition` holds, for work that ends on a thread that Weft knows nothing of.
  func settle(until condition: () async throws -> Bool, timeout: Duration) async throws -> Bool {
    let deadline = ContinuousClock.now + timeout
    while true {
      await settle()
      if try await condition() { return true }
      guard ContinuousClock.now < deadline else { return false }
      try await Task.sleep(for: .milliseconds(1))
    }
  }

  private func runScheduledJobs() -> Bool {
    let ready = jobs.withLock { jobs in
      defer { jobs = [] }
      return jobs
    }
    for job in ready { job() }
    return !ready.isEmpty
  }
}
