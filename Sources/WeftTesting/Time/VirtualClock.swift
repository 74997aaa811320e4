import Foundation

/// Time that passes only when a test says so.
package final class VirtualClock: @unchecked Sendable {
  struct Sleeper {
    let id: Int
    /// Which of a session's sleeps this is, if it is a session's.
    let ordinal = SessionTap.sleepOrdinal
    let duration: Duration
    let deadline: Duration
    fileprivate let continuation: CheckedContinuation<Void, any Error>
  }

  /// 1 January 2030, 00:00 UTC.
  package static let defaultStart = Duration.seconds(1_893_456_000)

  private let lock = NSLock()
  private var time: Duration
  /// In the order they went to sleep.
  private var waiting: [Sleeper] = []
  private var lastID = 0

  package init(start: Duration = defaultStart) {
    time = start
  }

  /// The time since the start of 1970. Setting it wakes nobody.
  var now: Duration {
    get { lock.withLock { time } }
    set { lock.withLock { time = newValue } }
  }

  package var clock: EnvironmentClock {
    EnvironmentClock(
      now: { .init(sinceOrigin: self.now) }, sleep: { try await self.sleep(for: $0) })
  }

  /// Those who are asleep, the one that is due first at the front.
  var sleepers: [Sleeper] { lock.withLock { waiting }.sorted { $0.deadline < $1.deadline } }

  /// The earliest time at which a sleeper is due.
  var nextDeadline: Duration? { sleepers.first?.deadline }

  /// Moves the time forward in one step, and wakes those who are due by then in order.
  package func advance(by duration: Duration, on scheduler: TestScheduler) {
    now += duration
    for sleeper in sleepers where sleeper.deadline <= now { scheduler.run { wake(sleeper) } }
  }

  /// Wakes the sleeper that is due first.
  func wakeNext() {
    sleepers.first.map(wake)
  }

  func wake(_ sleeper: Sleeper) {
    take(sleeper.id)?.continuation.resume()
  }

  private func sleep(for duration: Duration) async throws {
    let id = lock.withLock {
      lastID += 1
      return lastID
    }
    try await withTaskCancellationHandler {
      try await withCheckedThrowingContinuation { continuation in
        lock.withLock {
          waiting.append(
            Sleeper(
              id: id, duration: duration, deadline: time + duration, continuation: continuation))
        }
        if Task.isCancelled { cancel(id) }
      }
    } onCancel: {
      cancel(id)
    }
  }

  private func cancel(_ id: Int) {
    take(id)?.continuation.resume(throwing: CancellationError())
  }

  private func take(_ id: Int) -> Sleeper? {
    lock.withLock { waiting.firstIndex { $0.id == id }.map { waiting.remove(at: $0) } }
  }
}
