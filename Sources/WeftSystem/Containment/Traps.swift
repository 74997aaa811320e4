import CWeftSystem
import Observation
import Synchronization
import WeftFoundation
import WeftLibC

/// Runs work so that a trap in it ends only that work.
package enum Traps {
  /// Set to `off`, this has a trap end the process, as it does in any Swift program.
  package static let variable = "WEFT_CONTAINMENT"

  /// Whether traps are contained in this process. The first read installs the signal handlers.
  package static let areContained: Bool = {
    let setting = getenv(variable).map { String(cString: $0).trimmedUnlessBlank?.lowercased() }
    let status = (try? String(contentsOfFile: "/proc/self/status", encoding: .utf8)) ?? ""
    let isDebugged = !status.contains("TracerPid:\t0")
    guard setting != "off", !isDebugged else { return false }
    return weft_traps_install(
      weft_trap_hooks(
        probe: { Traps.probe() },
        find_owner: {
          (TaskOwner.current as? Domain).map { Unmanaged.passUnretained($0).toOpaque() }
        },
        takes_ownerless: { Traps.ownerOfRest.load() != nil },
        take_stray: { Traps.takeStray($0.pointee) },
        take_from_task: { Traps.takeFromTask($0.pointee) }))
  }()

  /// Hears of the traps of work that no tab and no request has started, such as a detached task.
  /// Without it, they end the process.
  static let ownerOfRest = AtomicLazyReference<Caretaker>()

  /// Runs `work`, and returns its trap if it has one. All that the work held is then leaked, since
  /// it may be half changed.
  static func run(_ work: @escaping () -> Void) -> CaughtTrap? {
    struct Job { let run: () -> Void }
    var job = Job(run: work)
    let outerLock = weft_thread().pointee.lock
    let trap = withUnsafeMutablePointer(to: &job) {
      weft_contain({ $0.assumingMemoryBound(to: Job.self).pointee.run() }, $0)
    }
    guard let trap else { return nil }
    leak(work)
    return CaughtTrap(trap.pointee, outerLock: outerLock)
  }

  /// Takes a trap on a thread that has nowhere to jump to, such as the main actor's. The thread stays
  /// here for good.
  private static func takeStray(_ trap: weft_trap) {
    var caught = CaughtTrap(trap)
    caught.leakedByteCount += 4 << 20
    blame(caught, during: nil)
    BlockingWork.abandonThread(countedIn: BlockingWork.currentGroup)
  }

  private static func takeFromTask(_ trap: weft_trap) {
    blame(CaughtTrap(trap), during: Activity("A task that was started with `Task`"))
    if Int(trap.interrupted) & WEFT_IN_QUEUE != 0 { parkThread() }
  }

  private static func blame(_ trap: CaughtTrap, during activity: Activity?) {
    if let owner = trap.owner { return owner.kill(for: trap, during: activity) }
    // Nobody knows who waits for this work, or what it was changing.
    var trap = trap
    trap.damage = trap.damage ?? "the work of no tab unfinished"
    ownerOfRest.load()?.note(trap, during: activity, event: nil)
  }

  private static func probe() {
    final class InlineExecutor: TaskExecutor {
      func enqueue(_ job: consuming ExecutorJob) {
        job.runSynchronously(on: asUnownedTaskExecutor())
      }
    }
    TaskOwner.$current.withValue(nil) { withObservationTracking(weft_probe_here) {} }
    Task.detached(executorPreference: InlineExecutor()) { weft_probe_here() }
  }
}

/// A trap as it is known at once, before the program's symbols have been read.
struct CaughtTrap: Sendable {
  /// What the runtime said. In a release build it says nothing of most traps.
  let message: String?
  let isStackOverflow: Bool
  /// The trapping instruction, and then return addresses.
  let frames: [UInt]
  /// The domain that the trapping task belongs to.
  let owner: Domain?
  /// What the trap has left behind that others share, such as "an actor locked".
  var damage: String?
  /// Whether the work has merely run into a `Mutex` that an earlier trap on its thread left locked.
  let isAftermath: Bool
  var leakedByteCount: Int

  fileprivate init(_ trap: weft_trap, outerLock: UnsafeMutableRawPointer? = nil) {
    message = trap.message.map { String(cString: $0) }
    free(trap.message)
    TrapProofLock.unlockAll(after: outerLock)
    isStackOverflow = trap.is_stack_overflow
    frames = Array(UnsafeBufferPointer(start: trap.frames, count: Int(trap.frame_count)))
    owner = trap.owner.map { Unmanaged<Domain>.fromOpaque($0).takeUnretainedValue() }
    leakedByteCount = isStackOverflow ? 1 << 20 : 24 << 10
    let names = [
      (WEFT_IN_ACTOR, "an actor"), (WEFT_IN_QUEUE, "a dispatch queue"),
      (WEFT_IN_INITIALIZER, "a lazy global"), (WEFT_IN_LOCK, "a lock"),
    ]
    isAftermath =
      message?.contains("Recursive call to lock Mutex") == true
      && AbandonedMutexes.mayBeHeld(by: weft_thread_id())
    let locked = isAftermath ? "a Mutex" : names.first { Int(trap.interrupted) & $0.0 != 0 }?.1
    damage = locked.map { "\($0) locked" }
    AbandonedMutexes.noteTrap(on: weft_thread_id())
  }
}

/// Keeps a value in memory for the rest of the process.
package func leak(_ value: Any) {
  UnsafeMutablePointer<Any>.allocate(capacity: 1).initialize(to: value)
}
