import Foundation

/// Time that passes only when a test says so.
final class VirtualClock: @unchecked Sendable {
  private struct Sleeper {
    let id: Int
    let deadline: Duration
    let continuation: CheckedContinuation<Void, any Error>
  }

  /// 1 January 2030, 00:00 UTC.
  static let defaultStart = Duration.seconds(1_893_456_000)

  private let lock = NSLock()
  private var time: Duration
  /// In the order they went to sleep.
  private var sleepers: [Sleeper] = []
  private var lastID = 0

  init(start: Duration = defaultStart) {
    time = start
  }

  /// The time since the start of 1970. Setting it wakes nobody.
  var now: Duration {
    get { lock.withLock { time } }
    set { lock.withLock { time = newValue } }
  }

  var clock: EnvironmentClock {
    EnvironmentClock(
      now: { .init(sinceOrigin: self.now) }, sleep: { try await self.sleep(for: $0) })
  }

  /// The earliest time at which a sleeper is due.
  var nextDeadline: Duration? { lock.withLock { sleepers.map(\.deadline).min() } }

  /// Wakes the sleeper that is due first.
  func wakeNext() {
    take { sleepers in sleepers.indices.min { sleepers[$0].deadline < sleepers[$1].deadline } }?
      .continuation.resume()
  }

  private func sleep(for duration: Duration) async throws {
    let id = lock.withLock {
      lastID += 1
      return lastID
    }
    try await withTaskCancellationHandler {
      try await withCheckedThrowingContinuation { continuation in
        lock.withLock {
          sleepers.append(Sleeper(id: id, deadline: time + duration, continuation: continuation))
        }
        if Task.isCancelled { cancel(id) }
      }
    } onCancel: {
      cancel(id)
    }
  }

  private func cancel(_ id: Int) {
    take { $0.firstIndex { $0.id == id } }?.continuation.resume(throwing: CancellationError())
  }

  private func take(_ choose: ([Sleeper]) -> Int?) -> Sleeper? {
    lock.withLock { choose(sleepers).map { sleepers.remove(at: $0) } }
  }
}
