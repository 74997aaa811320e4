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
