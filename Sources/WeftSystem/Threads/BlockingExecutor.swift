import Dispatch

/// A thread away from the event loops, for an actor whose methods block.
///
/// An ordinary actor runs on its caller's event loop, and would stall every tab there.
///
/// ```swift
/// actor Database {
///   private let executor = BlockingExecutor()
///   nonisolated var unownedExecutor: UnownedSerialExecutor { executor.asUnownedSerialExecutor() }
/// }
/// ```
public final class BlockingExecutor: SerialExecutor {
  private let queue = DispatchQueue(label: "weft.blocking")

  /// Creates an executor.
  public init() {}

  /// Runs `job` after those before it.
  public func enqueue(_ job: consuming ExecutorJob) {
    let job = UnownedJob(job)
    BlockingWork.submit(to: queue) { job.runSynchronously(on: self.asUnownedSerialExecutor()) }
  }
}
