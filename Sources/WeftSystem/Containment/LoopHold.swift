import CWeftSystem
import Dispatch
import Synchronization
import WeftFoundation

/// One thread's hold on an event loop.
///
/// The hold is *firm* while Weft works on what the loop's tabs share, and *loose* while one tab's own
/// work runs. A watchdog may take a loose hold away, and give the loop to another thread. The first
/// one then finishes its job beside the loop, and borrows the loop whenever it needs it firm.
@usableFromInline
package final class LoopHold: @unchecked Sendable {
  private enum State: Int, AtomicRepresentable { case firm, loose, taken }

  package let loop: any Scheduler & AnyObject
  /// The number of the domain's job that is running, or 0 between two.
  package let job = Atomic(0)
  private let state = Atomic(State.firm)
  private let thread = weft_thread_id()

  /// What the running job is doing. Use it only with the loop held firm.
  package internal(set) var domain: Domain?
  /// Whether the thread may hold locks that a trap has left, and must run nothing more.
  package internal(set) var isSpoiled = false

  // These belong to the hold's own thread.
  private var isFirm = true
  private var lastJob = 0
  /// The thread that has lent the loop waits for this.
  private var loan: DispatchSemaphore?

  /// Runs `body` with a new hold on `loop`, which no other thread may have.
  package static func take(_ loop: any Scheduler & AnyObject, _ body: (LoopHold) -> Void) {
    let hold = LoopHold(loop)
    weft_thread().pointee.hold = Unmanaged.passUnretained(hold).toOpaque()
    withExtendedLifetime(hold) { body(hold) }
    weft_thread().pointee.hold = nil
  }

  private init(_ loop: any Scheduler & AnyObject) {
    self.loop = loop
  }

  /// The calling thread's hold, or nil if it is no thread of Weft's own loops.
  package static var current: LoopHold? {
    weft_thread().pointee.hold.map { Unmanaged.fromOpaque($0).takeUnretainedValue() }
  }

  /// Whether the calling thread may use what belongs to `loop`.
  package static func isFirm(on loop: AnyObject) -> Bool {
    current.map { $0.isFirm && $0.loop === loop } ?? false
  }

  /// Runs `body` with `loop` held firm, if the calling thread can have that without waiting.
  package static func ifHeld(_ loop: AnyObject, _ body: () -> Bool) -> Bool {
    guard let hold = current, hold.loop === loop else { return false }
    if hold.isFirm { return body() }
    guard hold.tightenUnlessTaken() else { return false }
    defer { hold.loosen() }
    return withLoop(body)
  }

  package var isTaken: Bool { state.load(ordering: .relaxed) == .taken }

  /// Takes the loop from this hold's thread, unless the hold is firm. Any thread may call it.
  package func takeAway() -> Bool {
    state.compareExchange(expected: .loose, desired: .taken, ordering: .acquiringAndReleasing)
      .exchanged
  }

  /// Whether the hold's thread waits for something other than a core.
  package var isAsleep: Bool {
    let status = try? String(contentsOfFile: "/proc/self/task/\(thread)/stat", encoding: .utf8)
    return status?.contains(") S ") == true
  }

  package func lowerPriority() {
    weft_lower_priority(thread)
  }

  func beginJob(of domain: Domain) {
    self.domain = domain
    lastJob += 1
    job.store(lastJob, ordering: .relaxed)
    loosen()
  }

  func endJob() {
    if !isFirm { tighten() }
    job.store(0, ordering: .relaxed)
    domain = nil
  }

  /// Lets others have the loop. A loop that was borrowed goes back to its thread.
  package func loosen() {
    isFirm = false
    if loan == nil { state.store(.loose, ordering: .releasing) } else { loan.take()?.signal() }
  }

  private func tightenUnlessTaken() -> Bool {
    isFirm = state.compareExchange(expected: .loose, desired: .firm, ordering: .acquiring).exchanged
    return isFirm
  }

  private func tighten() {
    guard !tightenUnlessTaken() else { return }
    let lent = DispatchSemaphore(value: 0)
    let returned = DispatchSemaphore(value: 0)
    loop.schedule {
      lent.signal()
      returned.wait()
    }
    lent.wait()
    loan = returned
    isFirm = true
  }

  /// Makes the calling thread's hold firm. Returns the hold if it has to be loosened again.
  @usableFromInline
  static func beginAccess() -> UnsafeMutableRawPointer? {
    weft_count_lock(1)
    guard let address = weft_thread().pointee.hold else { return nil }
    return Unmanaged<LoopHold>.fromOpaque(address)._withUnsafeGuaranteedRef { hold in
      guard !hold.isFirm else { return nil }
      hold.tighten()
      return address
    }
  }

  @usableFromInline
  static func endAccess(_ hold: UnsafeMutableRawPointer?) {
    if let hold { Unmanaged<LoopHold>.fromOpaque(hold)._withUnsafeGuaranteedRef { $0.loosen() } }
    weft_count_lock(-1)
  }
}

/// Lets one tab's work use what its loop's tabs share, such as sockets and tables. `body` must be
/// short and run none of the app's code: nothing can take the loop from it, and a trap in it is not
/// one tab's affair.
@inlinable @inline(__always)
package func withLoop<Value>(_ body: () throws -> Value) rethrows -> Value {
  let hold = LoopHold.beginAccess()
  defer { LoopHold.endAccess(hold) }
  return try body()
}
