import CWeftSystem

/// The domains of one event loop.
package final class DomainGroup: @unchecked Sendable {
  package let loop: any Scheduler
  package let caretaker: Caretaker
  private var cache = RenderCache()
  private var cacheUser: LoopHold?

  package init(on loop: any Scheduler, caretaker: Caretaker) {
    self.loop = loop
    self.caretaker = caretaker
  }

  /// A thread that has lost the loop keeps the cache that it had, so its successor gets a new one.
  fileprivate func cache(for hold: LoopHold?) -> RenderCache {
    if hold !== cacheUser {
      cacheUser = hold
      renewCache()
    }
    return cache
  }

  fileprivate func renewCache() {
    cache = RenderCache(following: cache)
  }
}

/// The work of one tab or one request. All of the app's code on an event loop runs in a domain.
///
/// Its jobs run one at a time and in order. A trap in one kills the domain: no later job runs, and
/// nothing of the app's that it holds is read or released again. A job that stalls holds up only the
/// later ones of its own domain.
///
/// Any thread may schedule. Everything else is for the domain's own jobs, or for the loop.
package final class Domain: WorkOwner, @unchecked Sendable {
  /// The error of a call whose domain is dead.
  package struct Death: Error {
    /// Whether the trap was the domain's own doing, and not the aftermath of another's.
    package let isToBlame: Bool
  }

  private final class Waiting {
    var jobs: ArraySlice<() -> Void> = []
  }

  private final class Call {
    var task: Task<Void, Never>?
  }

  package let group: DomainGroup
  /// Is called on the loop when the domain has died.
  package var onDeath: ((Death) -> Void)?
  package private(set) var death: Death?
  /// Whether a job is running. The loop sees this true only of a domain that is stalled.
  package private(set) var isRunning = false
  /// What the running job has last begun.
  package private(set) var activity: Activity?
  package var tree: Tree?
  /// Follows what the domain does, if anything has to.
  package var witness: (any DomainWitness)?

  private var event: String?
  private var jobCache: RenderCache?
  /// The jobs whose turn came while another was stalled.
  private var waiting: Waiting?
  private var cleanups: [ObjectIdentifier: () -> Void] = [:]

  package init(in group: DomainGroup) {
    self.group = group
  }

  /// The domain whose job the calling thread is running.
  package static var current: Domain? {
    weft_thread().pointee.domain.map { Unmanaged.fromOpaque($0).takeUnretainedValue() }
  }

  package var isCurrent: Bool {
    guard let running = weft_thread().pointee.domain else {
      return group.loop.isCurrent && !isRunning
    }
    return running == Unmanaged.passUnretained(self).toOpaque()
  }

  /// Whether a job is stalled, or others have yet to catch up after one.
  package var isBehind: Bool { death == nil && (isRunning || waiting != nil) }

  package var cache: RenderCache { jobCache ?? group.cache(for: .current) }

  package func schedule(_ job: @escaping @Sendable () -> Void) {
    group.loop.schedule { self.take(job) }
  }

  /// Schedules a job that uses what belongs to the domain.
  package func scheduleConfined(_ job: @escaping () -> Void) {
    nonisolated(unsafe) let job = job
    group.loop.schedule { self.take(job) }
  }

  package func scheduleShared(_ job: @escaping @Sendable () -> Void) {
    Domain(in: group).schedule(job)
  }

  /// Runs `job` at once if the caller is one of the domain's own jobs, and otherwise schedules it.
  package func perform(_ job: @escaping () -> Void) {
    if Self.current === self { job() } else { scheduleConfined(job) }
  }

  package func begin(_ activity: Activity) {
    withLoop {
      self.activity = activity
      event = activity.event ?? event
    }
  }

  package func setCleanup(for holder: AnyObject, to cleanup: (() -> Void)?) {
    withLoop {
      cleanups[ObjectIdentifier(holder)] = cleanup
      if cleanups.isEmpty { cleanups = [:] }
    }
  }

  /// Runs `work` in a task of the domain's, for a task on the loop. Cancelling one cancels the other.
  ///
  /// - Throws: What the work throws, or a ``Death``.
  package func call<Value>(
    _ activity: Activity, timer: (any WorkTimer)? = nil, _ work: @escaping () async throws -> Value
  ) async throws -> Value {
    if let death { throw death }
    let call = Confined(Call())
    let executor = SchedulerExecutor(self) { [self] job in
      begin(activity)
      if let timer { timer.time(activity, job) } else { job() }
    }
    let result: Confined<Result<Value, any Error>> = await withTaskCancellationHandler {
      await withCheckedContinuation { continuation in
        setCleanup(for: call.value) { [self] in
          if let death { continuation.resume(returning: Confined(.failure(death))) }
        }
        call.value.task = executor.start { [self] in
          let result: Result<Value, any Error>
          do { result = .success(try await work()) } catch { result = .failure(error) }
          setCleanup(for: call.value, to: nil)
          continuation.resume(returning: Confined(result))
        }
      }
    } onCancel: {
      // Cancelling runs the app's handlers for it, and must not wait for a domain that is stalled.
      scheduleShared { call.value.task?.cancel() }
    }
    return try result.value.get()
  }

  // MARK: Running

  /// Gives a job its turn. Without one, it gives the turn to a job that has had to wait.
  private func take(_ job: (() -> Void)?) {
    guard death == nil else { return }
    if let job, !isRunning, waiting == nil { return run(job) }
    if let job {
      waiting = waiting ?? Waiting()
      waiting?.jobs.append(job)
    }
    guard !isRunning, let next = waiting?.jobs.popFirst() else { return }
    if waiting?.jobs.isEmpty == true { waiting = nil }
    run(next)
  }

  private func run(_ job: @escaping () -> Void) {
    let hold = LoopHold.current
    let cache = group.cache(for: hold)
    jobCache = cache
    if let tree, tree.cache !== cache { tree.cache = cache }
    isRunning = true
    let outer = exchange(
      &weft_thread().pointee.domain, with: Unmanaged.passUnretained(self).toOpaque())
    hold?.beginJob(of: self)
    let trap = TaskOwner.$current.withValue(self) { Traps.run(job) }
    hold?.endJob()
    weft_thread().pointee.domain = outer
    isRunning = false
    if let trap {
      if trap.damage != nil { hold?.isSpoiled = true }
      group.renewCache()
      // The job of an actor runs the tasks of any domain.
      let guilty = trap.owner ?? self
      guilty.kill(
        for: trap, during: guilty === self ? tree?.currentRender ?? activity : nil, event: event)
      die(Death(isToBlame: guilty === self && !trap.isAftermath))
    }
    activity = nil
    event = nil
    jobCache = nil
    if waiting != nil { group.loop.schedule { self.take(nil) } }
  }

  // MARK: Dying

  /// Reports a trap of the domain's, and has the domain die of it. Any thread may call this.
  func kill(for trap: CaughtTrap, during activity: Activity?, event: String? = nil) {
    group.loop.schedule { [self] in
      // A trap in an actor comes while its handler is suspended.
      let activity = activity ?? (isRunning ? nil : tree?.runningHandlers.last?.activity)
      group.caretaker.note(
        trap, during: activity, event: event ?? activity?.event, witness: witness)
    }
    schedule { withLoop { self.die(Death(isToBlame: !trap.isAftermath)) } }
  }

  private func die(_ death: Death) {
    guard self.death == nil else { return }
    self.death = death
    leak(self)
    group.caretaker.noteLeak(byteCount: tree?.estimatedByteCount ?? 0)
    onDeath?(death)
    // One of these may run the app's handlers for a cancellation.
    for cleanup in cleanups.values {
      scheduleShared { [cleanup = Confined(cleanup)] in cleanup.value() }
    }
  }
}

/// Keeps an account of one domain's work, and so hears of the trap that ends it.
package protocol DomainWitness: AnyObject, Sendable {
  /// This is called off the loop, after the trap has been reported.
  func noteTrap(_ trap: Trap)
}
