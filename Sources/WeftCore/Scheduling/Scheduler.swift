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
