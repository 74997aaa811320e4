import Dispatch
import WeftLibC

/// Reports an app's traps, and says when its process can no longer be trusted.
package final class Caretaker: Sendable {
  package typealias Replace = @Sendable (_ reason: String) -> Void

  private struct State {
    var trapCount = 0
    var leakedByteCount = 0
    var replace: Replace?
  }

  private let report: @Sendable (Trap) -> Void
  package let log: Log
  /// How long work may run before the log names it.
  package let blockingTime: Duration
  private let leakBudget: Int
  private let state: Locked<State>
  /// Reports are made here, in order, since reading symbols takes time.
  private let queue = DispatchQueue(label: "weft.traps")

  /// Without `replace`, a process that is damaged ends, as it would have at the trap.
  package init(
    log: Log, blockingTime: Duration, leakBudget: Int, replace: Replace? = nil,
    report: @escaping @Sendable (Trap) -> Void
  ) {
    self.log = log
    self.blockingTime = blockingTime
    self.leakBudget = leakBudget
    self.report = report
    state = Locked(State(replace: replace))
    _ = Traps.areContained
  }

  package var trapCount: Int { state.withLock { $0.trapCount } }

  package func onNeedOfReplacement(_ replace: @escaping Replace) {
    state.withLock { $0.replace = replace }
    _ = Traps.ownerOfRest.storeIfNil(self)
  }

  /// Runs code of the app's that is no tab's, so that a trap in it costs the caller nothing.
  package func contain(_ activity: @autoclosure () -> Activity, _ work: @escaping () -> Void) {
    guard let trap = TaskOwner.$current.withValue(nil, operation: { Traps.run(work) }) else {
      return
    }
    if trap.damage != nil { LoopHold.current?.isSpoiled = true }
    note(trap, during: activity(), event: nil)
  }

  /// Asks for a new process, where there is a way to get one. It is harmless to ask again.
  package func askForReplacement(because reason: String) {
    state.withLock { $0.replace }?(reason)
  }

  func note(
    _ trap: CaughtTrap, during activity: Activity?, event: String?,
    witness: (any DomainWitness)? = nil
  ) {
    let isFirst = state.withLock { state in
      state.trapCount += 1
      return state.trapCount == 1
    }
    BlockingWork.submit(to: queue) { [self] in
      if !trap.isAftermath {
        let described = Trap(trap, activity: activity, event: event)
        // The app hears of it, and may have a bug there too.
        _ = Traps.run { [report] in report(described) }
        witness?.noteTrap(described)
      }
      if let damage = trap.damage { giveUp(because: "A trap has left \(damage).") }
    }
    noteLeak(byteCount: trap.leakedByteCount)
    if isFirst { watchMutexes(after: []) }
  }

  func noteLeak(byteCount: Int) {
    let total = state.withLock { state in
      state.leakedByteCount += byteCount
      return state.leakedByteCount
    }
    if total > leakBudget {
      askForReplacement(because: "The tabs that traps have ended hold too much memory.")
    }
  }

  private func giveUp(because reason: String) {
    if let replace = state.withLock({ $0.replace }) { return replace(reason) }
    log.error("\(reason) The process ends, since whoever needs that would wait for ever.")
    abort()
  }

  private func watchMutexes(after earlier: Set<String>) {
    queue.asyncAfter(deadline: .now() + 1) { [weak self] in
      let waits = AbandonedMutexes.waits()
      guard waits.isDisjoint(with: earlier) else {
        return self?.giveUp(because: "A trap has left a Mutex locked.") ?? ()
      }
      self?.watchMutexes(after: waits)
    }
  }
}
