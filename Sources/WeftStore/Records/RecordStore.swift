import Dispatch

/// This process's one way to the session store. It opens ``Record``s and writes them in batches.
///
/// Its work runs off the event loops, nobody waits for it without a limit, and it reports each of
/// its failures.
package final class RecordStore: Sendable {
  private struct Reference {
    weak var record: Record?
  }

  private struct Queue {
    var records: [Record] = []
    var isRunning = false
    /// When the write that is under way began.
    var writeStart: EnvironmentClock.Instant?
  }

  private struct Failures {
    var count = 0
    var isReadFailing = false
    var isWriteFailing = false
  }

  /// Runs the tasks that call the store, and that turn values into JSON and back.
  private final class Executor: TaskExecutor {
    func enqueue(_ job: consuming ExecutorJob) {
      let job = UnownedJob(job)
      BlockingWork.submit(to: DispatchQueue(label: "weft.saving")) {
        job.runSynchronously(on: self.asUnownedTaskExecutor())
      }
    }
  }

  /// A change is meant to be stored within this time, which is what a crash may lose.
  private static let longestDelay = Duration.milliseconds(250)
  /// A store that hangs must not collect calls without end.
  private static let maximumCalls = 10_000
  /// A batch is cut at this weight, so that a stop can tell a busy store from one that hangs.
  private static let heaviestBatch = 2_000

  package let clock: EnvironmentClock
  /// Is called with the key of a record that merges, each time a change to it has been stored.
  let didChange: @Sendable (String) -> Void
  private let store: any SessionStore
  private let reporter: @Sendable (SavingProblem) -> Void
  private let repeats: RepeatFilter
  private let executor = Executor()
  /// The records that are in use, by key and oldest first.
  private let open = Locked<[String: [Reference]]>([:])
  private let queue = Locked(Queue())
  private let callCount = Locked(0)
  private let failures = Locked(Failures())

  package init(
    _ store: any SessionStore, clock: EnvironmentClock,
    didChange: @escaping @Sendable (String) -> Void = { _ in },
    report: @escaping @Sendable (SavingProblem) -> Void
  ) {
    self.store = store
    self.clock = clock
    self.didChange = didChange
    reporter = report
    repeats = RepeatFilter(clock: clock)
  }

  /// Makes a record's key. The ids give access to the state, so the store sees only their hash.
  ///
  /// The `1` stays the same in every format, so that two releases never both own a tab.
  package static func key(_ kind: String, _ ids: String...) -> String {
    [kind, "1", digest(ids.joined(separator: " "))].joined(separator: ".")
  }

  package static func digest(_ text: String) -> String {
    Base64URL.encode(Array(Hash.sha256(Array(text.utf8)).prefix(18)))
  }

  /// Opens a record. All users of one that merges share it. One that `isNew` is known to be empty.
  package func record(
    _ key: String, lifetime: Duration, onConflict policy: Record.ConflictPolicy,
    isNew: Bool = false
  ) -> Record {
    open.withLock { open in
      if policy == .merge, let shared = open[key]?.last?.record { return shared }
      let record = Record(key: key, lifetime: lifetime, policy: policy, isNew: isNew, in: self)
      open[key, default: []].append(Reference(record: record))
      return record
    }
  }

  /// The records with this key that are in use, oldest first.
  package func records(_ key: String) -> [Record] {
    open.withLock { $0[key] ?? [] }.compactMap(\.record)
  }

  func forget(_ key: String) {
    // These are returned, so that a record's last reference cannot go while the lock is held.
    _ = open.withLock { open in
      let records = open[key, default: []].compactMap(\.record)
      open[key] = records.isEmpty ? nil : records.map(Reference.init)
      return records
    }
  }

  /// Reports a problem, unless one of its kind was reported in the last minute.
  @discardableResult
  package func report(_ problem: SavingProblem) -> SavingProblem {
    failures.withLock { failures in
      guard let failure = problem.failure else { return }
      failures.count += 1
      if failure == .read { failures.isReadFailing = true } else { failures.isWriteFailing = true }
    }
    if repeats.isNew(problem.kind) { reporter(problem) }
    return problem
  }

  /// Whether the store's last read or its last write has failed, or is overdue.
  package var isFailing: Bool {
    let start = queue.withLock { $0.writeStart }
    return failures.withLock { $0.isReadFailing || $0.isWriteFailing }
      || start.map { $0.duration(to: clock.now) > .seconds(5) } == true
  }

  package var failureCount: Int { failures.withLock { $0.count } }

  // MARK: Reading

  /// Returns a record's values, once this process's earlier changes to it are through.
  package func read(
    _ key: String, where isWanted: @escaping @Sendable (String) -> Bool = { _ in true }
  ) async throws -> [String: SavedValue] {
    try await call(within: .seconds(2)) { [self] in
      for record in records(key) { await record.finishWriting() }
      return try await values(of: key, where: isWanted)
    }
  }

  func values(of key: String, where isWanted: (String) -> Bool = { _ in true }) async throws
    -> [String: SavedValue]
  {
    let values = try await store.read(key)
    failures.withLock { $0.isReadFailing = false }
    return values.filter { isWanted($0.key) }.compactMapValues(parse)
  }

  /// Claims `record`, once the changes of this process's earlier owners are through.
  func claim(_ record: Record) async throws -> StoredRecord {
    for earlier in records(record.key).prefix(while: { $0 !== record }) {
      await earlier.finishWriting()
    }
    let stored = try await store.claim(record.key, lifetime: record.lifetime)
    failures.withLock { $0.isReadFailing = false }
    return stored
  }

  func parse(_ json: [UInt8]) -> SavedValue? {
    do { return try SavedValue(json: json) } catch {
      report(.corrupt)
      return nil
    }
  }

  // MARK: Waiting

  /// Runs `work` off the event loops.
  package func start(_ work: @escaping @Sendable () async -> Void) {
    Task.detached(executorPreference: executor, operation: work)
  }

  /// Runs `work` off the event loops and waits for it. Past `limit` it goes on unheeded.
  func call<Value: Sendable>(
    within limit: Duration, _ work: @escaping @Sendable () async throws -> Value
  ) async throws -> Value {
    let hasRoom = callCount.withLock { count in
      guard count < Self.maximumCalls else { return false }
      count += 1
      return true
    }
    guard hasRoom else { throw report(.backlog) }
    let completion = Completion<Result<Value, SavingProblem>>()
    start { [self] in
      defer { callCount.withLock { $0 -= 1 } }
      do { completion.finish(with: .success(try await work())) } catch {
        completion.finish(with: .failure(report(.unreadable(error))))
      }
    }
    return try await wait(for: completion, atMost: limit).get()
  }

  func wait<Value>(for completion: Completion<Value>, atMost limit: Duration) async throws -> Value
  {
    if let value = await clock.withLimit(limit, completion.wait) { return value }
    try Task.checkCancellation()
    throw report(.timeout(limit))
  }

  /// Waits until every change so far is stored, or has failed once more. It gives up only when the
  /// store makes no headway.
  package func flush() async {
    let writes = open.withLock { $0 }.values.joined().compactMap { $0.record?.hurry() }
    guard !writes.isEmpty else { return }
    let (outcomes, continuation) = AsyncStream<Void>.makeStream()
    for write in writes {
      start {
        _ = await write.wait()
        continuation.yield()
      }
    }
    let limit = Duration.seconds(10)
    var left = writes.count
    while left > 0 {
      // A time-out is reported, and there is nothing else to do about it.
      guard await clock.withLimit(limit, { await outcomes.first { _ in true } }) != nil else {
        report(.timeout(limit))
        return
      }
      left -= 1
    }
  }

  // MARK: Writing

  /// Lets a record live on for its lifetime from now. That changes no value, so it needs no claim.
  func renew(_ record: Record) {
    Record(key: record.key, lifetime: record.lifetime, policy: .overwrite, isNew: false, in: self)
      .write([:])
  }

  /// Writes each record that this process owns, to find out if the store has lost any of it.
  package func confirmAll() {
    for reference in open.withLock({ $0 }).values.joined() where reference.record?.isOwned == true {
      reference.record?.write([:])
    }
  }

  /// Has a record's changes written with the next batch.
  func enqueue(_ record: Record) {
    let wasRunning = queue.withLock { queue in
      queue.records.append(record)
      return exchange(&queue.isRunning, with: true)
    }
    guard !wasRunning else { return }
    start { [self] in
      while let records = takeBatch() {
        var batch: [(record: Record, write: Record.Write)] = []
        var weight = 0
        for record in records {
          let changes = record.takeWrite()
          batch.append((record, changes))
          weight += changes.weight
          guard weight >= Self.heaviestBatch else { continue }
          await write(exchange(&batch, with: []))
          weight = 0
        }
        if !batch.isEmpty { await write(batch) }
      }
    }
  }

  private func takeBatch() -> [Record]? {
    queue.withLock { queue in
      // The store names outcomes by key, so a second record with the same key waits its turn.
      var keys: Set<String> = []
      var batch: [Record] = []
      for record in exchange(&queue.records, with: []) {
        if keys.insert(record.key).inserted {
          batch.append(record)
        } else {
          queue.records.append(record)
        }
      }
      queue.isRunning = !batch.isEmpty
      return batch.isEmpty ? nil : batch
    }
  }

  private func write(_ writes: [(record: Record, write: Record.Write)]) async {
    let now = clock.now
    queue.withLock { $0.writeStart = now }
    defer { queue.withLock { $0.writeStart = nil } }
    do {
      let outcome = try await store.write(
        writes.map { record, write in
          RecordChange(
            key: record.key, owner: write.owner,
            values: try write.values.mapValues { try $0?.json() },
            lifetime: record.lifetime)
        })
      failures.withLock { failures in
        failures.isReadFailing = false
        failures.isWriteFailing = false
      }
      let oldest = writes.lazy.compactMap { $1.values.isEmpty ? nil : $1.since }.min()
      if let delay = oldest?.duration(to: clock.now), delay > Self.longestDelay {
        report(.slipped(by: delay))
      }
      for (record, write) in writes {
        let result: Record.Outcome = outcome.incomplete.contains(record.key) ? .incomplete : .stored
        record.finish(write, as: outcome.refused.contains(record.key) ? .refused : result)
      }
    } catch {
      let problem = report(.unwritable(error))
      for (record, write) in writes { record.finish(write, as: .failed(problem)) }
    }
  }
}
