import Dispatch
import Weft

/// Runs a tree of views on a serial queue.
final class QueueScheduler: Scheduler {
  private let queue = DispatchQueue(label: "views")
  private let jobs = DispatchGroup()
  private let key = DispatchSpecificKey<Bool>()

  init() {
    queue.setSpecific(key: key, value: true)
  }

  var isCurrent: Bool { DispatchQueue.getSpecific(key: key) != nil }

  func schedule(_ work: @escaping @Sendable () -> Void) {
    queue.async(group: jobs, execute: work)
  }

  /// Runs `work` on the queue, and waits for all that it schedules.
  func run<Result>(_ work: () -> Result) -> Result {
    defer { jobs.wait() }
    return queue.sync(execute: work)
  }
}
