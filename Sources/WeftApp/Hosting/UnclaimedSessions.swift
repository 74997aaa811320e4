/// The sessions between first paint and their socket. A crawler's are never claimed, so they
/// expire; a tab that comes too late just mounts afresh.
final class UnclaimedSessions {
  private let lifetime: Duration
  private let capacity: Int
  private let executor: SchedulerExecutor
  private let clock: EnvironmentClock
  private var sessions: [String: Session] = [:]
  /// Oldest first. Claimed tokens stay here until their turn.
  private var queue: ArraySlice<(token: String, deadline: EnvironmentClock.Instant)> = []
  private var sweeper: Task<Void, Never>?

  init(scheduler: any Scheduler, clock: EnvironmentClock, limits: Limits) {
    executor = SchedulerExecutor(scheduler)
    self.clock = clock
    (lifetime, capacity) = (limits.claimTimeout, limits.unclaimedSessions)
  }

  var count: Int { sessions.count }

  func add(_ session: Session, token: String) {
    sessions[token] = session
    queue.append((token, clock.now.advanced(by: lifetime)))
    if queue.count > capacity { dropOldest() }
    if sweeper == nil { sweeper = executor.start(sweep) }
  }

  func claim(_ token: String) -> Session? {
    sessions.removeValue(forKey: token)
  }

  func removeAll() {
    sweeper?.cancel()
    (sessions, queue) = ([:], [])
  }

  private func sweep() async {
    while let deadline = queue.first?.deadline, (try? await clock.sleep(until: deadline)) != nil {
      while let oldest = queue.first, oldest.deadline <= clock.now { dropOldest() }
    }
    sweeper = nil
    if queue.isEmpty { (sessions, queue) = ([:], []) }
  }

  private func dropOldest() {
    sessions[queue.removeFirst().token] = nil
  }
}
