/// The thread that a tree of views lives on: an event loop in a server, a plain queue in a test.
public protocol Scheduler: Sendable {
  /// Runs `work` later on the scheduler's thread, in the order of the calls. Any thread may call.
  func schedule(_ work: @escaping @Sendable () -> Void)

  /// Whether the caller is on the scheduler's thread.
  var isCurrent: Bool { get }
}

extension Scheduler {
  /// Schedules work on objects that belong to this scheduler's thread.
  package func scheduleConfined(_ work: @escaping () -> Void) {
    let work = Confined(work)
    schedule { work.value() }
  }
}

/// Runs tasks on a scheduler.
///
/// As a task's executor preference it is inherited by `async let` and task groups, so all of an
/// author's code stays on the session's thread without an actor or an annotation.
package final class SchedulerExecutor: TaskExecutor {
  private let scheduler: any Scheduler

  package init(_ scheduler: any Scheduler) {
    self.scheduler = scheduler
  }

  package func enqueue(_ job: consuming ExecutorJob) {
    let job = UnownedJob(job)
    scheduler.schedule { job.runSynchronously(on: self.asUnownedTaskExecutor()) }
  }

  /// Starts `work`. It has run up to its first suspension before anything scheduled later runs.
  @discardableResult
  package func start(_ work: @escaping () async -> Void) -> Task<Void, Never> {
    let work = Confined(work)
    return Task.detached(executorPreference: self) { await work.value() }
  }
}

/// Carries a value that is not `Sendable` to the one thread that may use it.
package struct Confined<Value>: @unchecked Sendable {
  package let value: Value

  package init(_ value: Value) {
    self.value = value
  }
}

/// Times a tree's work, for a host that wants to know what holds its thread.
///
/// Names are asked for only of work that took too long.
package protocol WorkTimer: AnyObject {
  /// A steady clock, which is not the one that views tell the time by.
  var now: () -> ContinuousClock.Instant { get }

  func timeRender(of view: () -> String, _ render: () -> Void)

  /// Returns a scheduler that runs on the tree's, and times each stretch of one task between its
  /// suspensions.
  func scheduler(timing task: @escaping () -> String) -> any Scheduler
}
