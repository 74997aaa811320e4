import CWeftSystem
import Dispatch

/// A lock that a trap gives back. It is for work that changes nothing until its last step.
package final class TrapProofLock: @unchecked Sendable {
  /// A mutex would count as damage at a trap.
  private let semaphore = DispatchSemaphore(value: 1)
  /// The lock that the same thread had taken before this one.
  private var outer: UnsafeMutableRawPointer?

  package init() {}

  package func withLock<Value>(_ body: () throws -> Value) rethrows -> Value {
    semaphore.wait()
    outer = exchange(&weft_thread().pointee.lock, with: Unmanaged.passUnretained(self).toOpaque())
    defer { unlock() }
    return try body()
  }

  /// Gives back the locks that the calling thread has taken since it took `outer`.
  static func unlockAll(after outer: UnsafeMutableRawPointer?) {
    while let lock = weft_thread().pointee.lock, lock != outer {
      Unmanaged<TrapProofLock>.fromOpaque(lock).takeUnretainedValue().unlock()
    }
  }

  private func unlock() {
    weft_thread().pointee.lock = outer
    semaphore.signal()
  }
}
