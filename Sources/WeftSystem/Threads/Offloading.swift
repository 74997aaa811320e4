import Dispatch

/// Runs blocking or long work on another thread, so that the other tabs on this loop carry on.
///
/// ```swift
/// report = try await offload { [path] in try Report(parsing: path) }
/// ```
public func offload<Value: Sendable, Failure: Error>(
  _ work: @escaping @Sendable () throws(Failure) -> Value
) async throws(Failure) -> Value {
  try await runOnOwnThread(work, qos: appsQoS)
}

/// Does the same for Weft's own work, which never waits for a thread that the app's work has taken.
package func inBackground<Value: Sendable, Failure: Error>(
  _ work: @escaping @Sendable () throws(Failure) -> Value
) async throws(Failure) -> Value {
  try await runOnOwnThread(work, qos: .unspecified)
}

/// Dispatch has a pool of 255 threads for each quality of service, and Weft's queues use the default one.
private let appsQoS = DispatchQoS.userInitiated

private func runOnOwnThread<Value: Sendable, Failure: Error>(
  _ work: @escaping @Sendable () throws(Failure) -> Value, qos: DispatchQoS
) async throws(Failure) -> Value {
  let owner = TaskOwner.current as? Domain
  let activity = Domain.current?.activity
  let result: Result<Value, Failure> = await withCheckedContinuation { continuation in
    // A queue of its own gets a thread of its own. A global queue shares a few with Swift's tasks.
    BlockingWork.submit(to: DispatchQueue(label: "weft.offload", qos: qos)) {
      func run() { continuation.resume(returning: Result(catching: work)) }
      guard let owner else { return run() }
      let group = BlockingWork.currentGroup
      guard let trap = Traps.run(run) else { return }
      owner.kill(for: trap, during: activity)
      if trap.damage != nil { BlockingWork.abandonThread(countedIn: group) }
    }
  }
  return try result.get()
}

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
  private let queue: DispatchQueue

  /// Creates an executor.
  public convenience init() {
    self.init(qos: appsQoS)
  }

  private init(qos: DispatchQoS) {
    queue = DispatchQueue(label: "weft.blocking", qos: qos)
  }

  /// Returns an executor for Weft's own work, which never waits for a thread that the app has taken.
  package static func inBackground() -> BlockingExecutor { BlockingExecutor(qos: .unspecified) }

  /// Runs `job` after those before it.
  public func enqueue(_ job: consuming ExecutorJob) {
    let job = UnownedJob(job)
    BlockingWork.submit(to: queue) { job.runSynchronously(on: self.asUnownedSerialExecutor()) }
  }
}

/// Counts the work that a page sends to other threads, so that a test can wait for it.
package enum BlockingWork {
  /// A queue that has a group under this key has all such work counted in it.
  package static let groupKey = DispatchSpecificKey<DispatchGroup>()
  /// Holds the group of the work that a queue is running. Such work may submit more: a task that
  /// calls an actor twice in a row does so without coming back to its page.
  private static let inheritedKey = DispatchSpecificKey<DispatchGroup>()

  /// Runs `work` on `queue`, which must be serial.
  package static func submit(to queue: DispatchQueue, _ work: @escaping @Sendable () -> Void) {
    guard
      let group = DispatchQueue.getSpecific(key: groupKey)
        ?? DispatchQueue.getSpecific(key: inheritedKey)
    else { return queue.async(execute: work) }
    group.enter()
    queue.async {
      queue.setSpecific(key: inheritedKey, value: group)
      work()
      queue.setSpecific(key: inheritedKey, value: nil)
      group.leave()
    }
  }

  /// The group that the running work is counted in.
  static var currentGroup: DispatchGroup? { DispatchQueue.getSpecific(key: inheritedKey) }

  /// Stops the calling thread for good. The work that it was running counts as done.
  static func abandonThread(countedIn group: DispatchGroup?) -> Never {
    group?.leave()
    parkThread()
  }
}

extension DispatchGroup {
  /// Suspends until the group is empty.
  package func finished() async {
    guard wait(timeout: .now()) == .timedOut else { return }
    await withCheckedContinuation { continuation in
      notify(queue: .global()) { continuation.resume() }
    }
  }
}
