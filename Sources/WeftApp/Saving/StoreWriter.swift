/// Writes one batch at a time, in order. Changes to a record that wait together become one.
final class StoreWriter: Sendable {
  enum Outcome: Sendable {
    case stored
    /// The record was gone, and holds only this change.
    case incomplete
    /// The record has a later owner.
    case refused
    case failed(SavingProblem)
  }

  struct Change: Sendable {
    let key: String
    let owner: Int?
    var values: [String: SavedValue?]
    let lifetime: Duration
    /// When the oldest of the values was set.
    let since: EnvironmentClock.Instant
    /// Called on any thread.
    var completions: [@Sendable (Outcome) -> Void]
  }

  private struct Queue {
    var changes: [String: Change] = [:]
    var waiters: [@Sendable () -> Void] = []
    /// The keys of the batch that is being written. Nil while there is no task.
    var writing: Set<String>?
    var submissions = 0
  }

  /// What a crash may lose.
  private static let promise = Duration.milliseconds(250)
  private static let capacity = 100_000

  private let store: any SessionStore
  private let executor: StoreExecutor
  private let clock: EnvironmentClock
  private let log: SavingLog
  private let queue = Locked(Queue())

  init(_ store: any SessionStore, executor: StoreExecutor, clock: EnvironmentClock, log: SavingLog)
  {
    (self.store, self.executor, self.clock, self.log) = (store, executor, clock, log)
  }

  func submit(_ change: Change) {
    var (overtaken, isFull, wasIdle): (Change?, Bool, Bool) = (nil, false, false)
    queue.withLock { queue in
      isFull = queue.submissions >= Self.capacity
      guard !isFull else { return }
      queue.submissions += 1
      var merged = change
      if let earlier = queue.changes.removeValue(forKey: change.key) {
        if earlier.owner == change.owner {
          merged = earlier
          merged.values.merge(change.values) { $1 }
          merged.completions += change.completions
        } else {
          let isNewer = change.owner ?? 0 > earlier.owner ?? 0
          (merged, overtaken) = isNewer ? (change, earlier) : (earlier, change)
        }
      }
      queue.changes[change.key] = merged
      wasIdle = queue.writing == nil
      if wasIdle { queue.writing = [] }
    }
    overtaken?.complete(.refused)
    if isFull {
      change.complete(.failed(log.noteBacklog()))
    }
    if wasIdle { Task.detached(executorPreference: executor) { await self.run() } }
  }

  /// Calls `action` once what was submitted, for one key or for all, is written or has failed.
  func afterWrites(to key: String? = nil, _ action: @escaping @Sendable () -> Void) {
    let waits = queue.withLock { queue in
      guard let writing = queue.writing else { return false }
      if let key, !writing.contains(key), queue.changes[key] == nil { return false }
      queue.waiters.append(action)
      return true
    }
    if !waits { action() }
  }

  private func run() async {
    while let batch = takeBatch() {
      if !batch.changes.isEmpty { await write(Array(batch.changes.values)) }
      for waiter in batch.waiters { waiter() }
    }
  }

  private func takeBatch() -> Queue? {
    queue.withLock { queue in
      let (batch, isEmpty) = (queue, queue.changes.isEmpty && queue.waiters.isEmpty)
      queue = Queue(writing: isEmpty ? nil : Set(batch.changes.keys))
      return isEmpty ? nil : batch
    }
  }

  private func write(_ changes: [Change]) async {
    do {
      let outcome = try await store.write(
        changes.map {
          RecordChange(
            key: $0.key, owner: $0.owner, values: $0.values.mapValues { $0?.json() },
            lifetime: $0.lifetime)
        })
      noteDelay(of: changes)
      for change in changes {
        let isIncomplete = outcome.incomplete.contains(change.key)
        change.complete(
          outcome.refused.contains(change.key) ? .refused : isIncomplete ? .incomplete : .stored)
      }
    } catch {
      let problem = log.note("State is not being saved. \(error)", about: "write")
      for change in changes { change.complete(.failed(problem)) }
    }
  }

  private func noteDelay(of changes: [Change]) {
    guard let oldest = changes.lazy.filter({ !$0.values.isEmpty }).map(\.since).min() else {
      return
    }
    let delay = oldest.duration(to: clock.now)
    guard delay > Self.promise else { return }
    log.note(
      "Saving has slipped: a change took \(Int(delay / .milliseconds(1))) ms to be stored, so a "
        + "crash could lose more than 250 ms. Look for a blocked loop or a slow store.",
      about: "slip")
  }
}

extension StoreWriter.Change {
  fileprivate func complete(_ outcome: StoreWriter.Outcome) {
    for completion in completions { completion(outcome) }
  }
}
