import Dispatch
import WeftCrypto

/// The event loops' one way to the session store. Its work runs off the loops, nobody waits for it
/// without a limit, and its problems are logged.
package final class StateArchive: Sendable {
  /// A record as its new owner finds it. `names` includes those whose values are corrupt.
  struct Claim: Sendable {
    let owner: Int
    let names: [String]
    let values: [String: SavedValue]
  }

  /// Tells other nodes that a browser's record has changed. It gives no access to the record.
  private struct Notice: Codable {
    let key: String
    let sender: String
  }

  private struct Jobs {
    var count = 0
    var waiters: [@Sendable () -> Void] = []
  }

  private static let notices = Topic<Notice>("weft.app-storage")
  /// Part of every key, so that a build with another format starts afresh.
  private static let format = 1
  /// A store that hangs must not collect calls without end.
  private static let maximumCalls = 10_000

  let clock: EnvironmentClock
  let writer: StoreWriter
  let gate: RestoreGate
  let log: SavingLog
  /// Nil outside a cluster.
  let takeovers: Takeovers?
  /// False for a store that stands in for one that cannot be used.
  let outlastsProcess: Bool
  /// Those of the browsers that have a tab on this node, by the keys of their records.
  let browsers = Locked<[String: BrowserValues.Reference]>([:])

  private let store: any SessionStore
  private let sharing: SharingHub?
  private let id = SecureRandom.token()
  private let executor = StoreExecutor()
  private let callCount = Locked(0)
  private let jobs = Locked(Jobs())

  package init(
    _ store: any SessionStore, sharing: SharingHub?, clock: EnvironmentClock = .system,
    outlastsProcess: Bool = true, report: @escaping @Sendable (SavingProblem) -> Void
  ) {
    self.store = store
    self.sharing = sharing
    self.clock = clock
    log = SavingLog(clock: clock, report: report)
    gate = RestoreGate(clock: clock)
    writer = StoreWriter(store, executor: executor, clock: clock, log: log)
    self.outlastsProcess = outlastsProcess
    takeovers = sharing.flatMap { [writer] in
      $0.isInCluster ? Takeovers(sharing: $0, writer: writer) : nil
    }
    sharing?.listen(to: Self.notices) { [weak self] notice in
      guard let self, notice.sender != id else { return }
      browsers.withLock { $0[notice.key]?.values }?.refresh()
    }
  }

  /// The archive for an app's store, if it has one.
  package static func of(_ app: RunningApp) -> StateArchive? {
    app.environment.sessionStore.map { store in
      StateArchive(
        store, sharing: app.environment.values.sharing,
        outlastsProcess: !app.environment.hasStandInStore
      ) { app.report($0) }
    }
  }

  /// A record's key. The ids give access to the state, so the store sees only their hash.
  static func key(_ kind: String, _ ids: String...) -> String {
    "\(kind).\(format).\(digest(ids.joined(separator: " ")))"
  }

  static func digest(_ text: String) -> String {
    Base64URL.encode(Array(Hash.sha256(Array(text.utf8)).prefix(18)))
  }

  func claim(_ key: String, lifetime: Duration) async throws -> Claim {
    try await call(after: key, within: .seconds(5)) { [self] in
      let record = try await store.claim(key, lifetime: lifetime)
      let names = Array(record.values.keys)
      return Claim(owner: record.owner, names: names, values: parse(record.values))
    }
  }

  /// Reads the values that are wanted, by name. `take` gets them even if they come too late.
  @discardableResult
  func read(
    _ key: String, where isWanted: @escaping @Sendable (String) -> Bool = { _ in true },
    take: @escaping @Sendable ([String: SavedValue]) -> Void = { _ in }
  ) async throws -> [String: SavedValue] {
    try await call(after: key, within: .seconds(2)) { [self] in
      let values = parse(try await store.read(key).filter { isWanted($0.key) })
      take(values)
      return values
    }
  }

  /// Has the other nodes with tabs of a browser read its record again.
  func announceChange(toBrowser key: String) {
    guard let sharing, sharing.isInCluster else { return }
    sharing.publish(Notice(key: key, sender: id), to: Self.notices)
  }

  /// Runs work that takes several calls of the store, off the loops. ``flush()`` waits for it.
  func start(_ work: @escaping @Sendable () async -> Void) {
    jobs.withLock { $0.count += 1 }
    Task.detached(executorPreference: executor) { [self] in
      await work()
      let waiters = jobs.withLock { jobs in
        jobs.count -= 1
        return jobs.count == 0 ? exchange(&jobs.waiters, with: []) : []
      }
      for waiter in waiters { waiter() }
    }
  }

  /// Waits until what has been started or handed to the writer is written, or has failed.
  package func flush() async {
    // What has failed gets one more try.
    for browser in browsers.withLock({ $0.values.compactMap(\.values) }) { browser.write() }
    try? await wait(atMost: .seconds(5)) { end in
      let finish: @Sendable () -> Void = { [writer] in writer.afterWrites { end(.success(())) } }
      let waits = jobs.withLock { jobs in
        if jobs.count > 0 { jobs.waiters.append(finish) }
        return jobs.count > 0
      }
      if !waits { finish() }
    }
  }

  /// Waits for the callback that `start` is given, and throws if that takes too long.
  func wait<Value: Sendable>(
    atMost limit: Duration,
    for start: (@escaping @Sendable (Result<Value, any Error>) -> Void) -> Void
  ) async throws -> Value {
    try await withCheckedThrowingContinuation { continuation in
      let waiting = Locked<CheckedContinuation<Value, any Error>?>(continuation)
      let timer = Task.detached { [clock, log] in
        try await clock.sleep(for: limit)
        guard let continuation = waiting.withLock({ $0.take() }) else { return }
        let message =
          "The session store did not answer within \(limit). Check its load and its link."
        continuation.resume(throwing: log.note(message, about: "timeout"))
      }
      start { result in
        waiting.withLock { $0.take() }?.resume(with: result)
        timer.cancel()
      }
    }
  }

  /// Runs `work` once this node's earlier writes to `key` are through.
  private func call<Value: Sendable>(
    after key: String, within limit: Duration, _ work: @escaping @Sendable () async throws -> Value
  ) async throws -> Value {
    let isAdmitted = callCount.withLock { count in
      guard count < Self.maximumCalls else { return false }
      count += 1
      return true
    }
    guard isAdmitted else { throw log.noteBacklog() }
    return try await wait(atMost: limit) { end in
      writer.afterWrites(to: key) { [self] in
        Task.detached(executorPreference: executor) { [self] in
          defer { callCount.withLock { $0 -= 1 } }
          do {
            end(.success(try await work()))
          } catch {
            end(.failure(log.note("The session store cannot be read. \(error)", about: "read")))
          }
        }
      }
    }
  }

  private func parse(_ values: [String: [UInt8]]) -> [String: SavedValue] {
    let parsed = values.compactMapValues { try? SavedValue(json: $0) }
    if parsed.count < values.count {
      log.note("A saved value is corrupt, and starts afresh.", about: "corrupt")
    }
    return parsed
  }
}
