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
  package typealias Wrapper = (_ job: () -> Void) -> Void

  private let scheduler: any Scheduler
  private let owner: (any WorkOwner)?
  private let wrapper: Confined<Wrapper>?

  /// `wrapper` runs each stretch of a task, from one suspension to the next.
  package init(_ scheduler: any Scheduler, wrapper: Wrapper? = nil) {
    self.scheduler = scheduler
    owner = scheduler.owner
    self.wrapper = wrapper.map(Confined.init)
  }

  package func enqueue(_ job: consuming ExecutorJob) {
    let job = UnownedJob(job)
    // An actor serves all its callers in a job that it gives to the executor of the first. That job
    // must run even if the first caller's tab is stuck or dead.
    if let owner, !job.isTask {
      return owner.scheduleShared { job.runSynchronously(on: self.asUnownedTaskExecutor()) }
    }
    scheduler.schedule {
      func run() { job.runSynchronously(on: self.asUnownedTaskExecutor()) }
      if let wrapper = self.wrapper { wrapper.value(run) } else { run() }
    }
  }

  /// Starts `work`. It has run up to its first suspension before anything scheduled later runs.
  @discardableResult
  package func start(_ work: @escaping () async -> Void) -> Task<Void, Never> {
    let work = Confined(work)
    return Task.detached(executorPreference: self) { [owner] in
      await TaskOwner.$current.withValue(owner) { await work.value() }
    }
  }
}

extension UnownedJob {
  /// A job has four words ahead of its flags, whose first byte is its kind. That of a task is 0.
  fileprivate var isTask: Bool {
    unsafeBitCast(self, to: UnsafeRawPointer.self)
      .load(fromByteOffset: 4 * MemoryLayout<Int>.size, as: UInt8.self) == 0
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
package protocol WorkTimer: AnyObject {
  /// A steady clock, which is not the one that views tell the time by.
  var now: () -> ContinuousClock.Instant { get }

  func time(_ activity: Activity, _ work: () -> Void)
}
