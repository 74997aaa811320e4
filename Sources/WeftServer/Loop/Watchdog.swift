import Dispatch
import Synchronization
import WeftLibC

/// Takes an event loop from a job that has stalled, and gives it to a new thread. The job goes on.
final class Watchdog: Sendable {
  private struct Watched {
    weak var loop: EventLoop?
    /// The job that the loop was in at the last look, and for how many microseconds by then.
    var job: (hold: LoopHold, number: Int, age: UInt32)?
  }

  static let shared = Watchdog()

  /// A job that is seen at three looks in a row is taken, so its neighbours wait for 120 ms at most.
  private static let lookInterval: UInt32 = 40_000
  /// Stalls come in runs, as when a service hangs. So after one, it looks this often for a while, and
  /// takes a job that is asleep at two looks in a row.
  private static let quickLook: (interval: UInt32, count: Int) = (2_500, 200)
  private static let mostStalls = 256
  /// After this time a job is taken to be stuck for good. That is likelier after a trap, which may
  /// have left it waiting for something that will never be given back.
  private static let stuckTime = (afterTrap: Duration.seconds(30), otherwise: Duration.seconds(600))

  private let watched = Locked<[Watched]>([])
  private let stallCount = Atomic(0)
  /// The thread sleeps while no loop has work, so that an idle server does nothing.
  private let isAsleep = Atomic(false)
  private let hasHeardOfWork = Atomic(false)
  private let alarm = DispatchSemaphore(value: 0)

  private init() {
    _ = startThread { [self] in while true { keepWatch() } }
  }

  func watch(_ loop: EventLoop) {
    watched.withLock { $0 = $0.filter { $0.loop != nil } + [Watched(loop: loop)] }
  }

  /// Says that a loop is about to run jobs.
  func wake() {
    guard !hasHeardOfWork.load(ordering: .relaxed) else { return }
    hasHeardOfWork.store(true, ordering: .sequentiallyConsistent)
    if isAsleep.exchange(false, ordering: .sequentiallyConsistent) { alarm.signal() }
  }

  private func keepWatch() {
    var quietLooks = 0
    var quickLooks = 0
    while quietLooks < 25 || quickLooks > 0 {
      let interval = quickLooks > 0 ? Self.quickLook.interval : Self.lookInterval
      quickLooks = max(quickLooks - 1, 0)
      usleep(interval)
      let hadWork = hasHeardOfWork.exchange(false, ordering: .sequentiallyConsistent)
      let isInJob = watched.withLock { watched in
        for index in watched.indices where takeIfStalled(&watched[index], after: interval) {
          quickLooks = Self.quickLook.count
        }
        return watched.contains { $0.job != nil }
      }
      quietLooks = hadWork || isInJob ? 0 : quietLooks + 1
    }
    isAsleep.store(true, ordering: .sequentiallyConsistent)
    // Work may have come just before that, and have seen no need to ring.
    if hasHeardOfWork.load(ordering: .sequentiallyConsistent),
      isAsleep.exchange(false, ordering: .sequentiallyConsistent)
    {
      return
    }
    alarm.wait()
  }

  /// Returns whether it has taken the loop. `interval` has passed since the last look.
  private func takeIfStalled(_ watched: inout Watched, after interval: UInt32) -> Bool {
    let seen = watched.job.take()
    guard let loop = watched.loop, let hold = loop.hold.withLock({ $0 }), !hold.isTaken else {
      return false
    }
    let number = hold.job.load(ordering: .relaxed)
    guard number != 0 else { return false }
    let age =
      seen.flatMap { $0.hold === hold && $0.number == number ? $0.age &+ interval : nil } ?? 0
    watched.job = (hold, number, age)
    let isStalled =
      age >= 2 * Self.lookInterval || age > 0 && interval < Self.lookInterval && hold.isAsleep
    // A job that keeps using the loop has it firm much of the time.
    guard isStalled, (0..<1000).contains(where: { _ in hold.takeAway() }) else { return false }
    while !startThread(loop.run) { usleep(Self.lookInterval) }
    let count = stallCount.add(1, ordering: .relaxed).newValue
    loop.execute { [self] in
      if count > Self.mostStalls {
        hold.domain?.group.caretaker.askForReplacement(because: "\(count) handlers are stuck.")
      }
      follow(hold, on: loop, for: .microseconds(age + interval / 2), isNamed: false)
    }
    return true
  }

  /// Looks after a job that has lost its loop, until it ends.
  private func follow(_ hold: LoopHold, on loop: EventLoop, for time: Duration, isNamed: Bool) {
    guard let domain = hold.domain else {
      stallCount.subtract(1, ordering: .relaxed)
      return
    }
    let caretaker = domain.group.caretaker
    let name = domain.activity?.description ?? "Some work of a tab"
    let isOverdue = time >= caretaker.blockingTime
    if isOverdue, !isNamed {
      caretaker.log.warning(
        "\(name) blocked its event loop, and is still running. The other tabs go on without it.")
    }
    if time >= .seconds(5) { hold.lowerPriority() }
    if time >= (caretaker.trapCount > 0 ? Self.stuckTime.afterTrap : Self.stuckTime.otherwise) {
      caretaker.askForReplacement(because: "\(name) is stuck.")
    }
    let pause = isOverdue ? Duration.seconds(1) : min(caretaker.blockingTime - time, .seconds(1))
    loop.schedule(after: pause) {
      self.follow(hold, on: loop, for: time + pause, isNamed: isOverdue)
    }
  }
}
