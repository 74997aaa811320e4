/// One record of the session store, such as a tab's state, as this process reads and writes it.
///
/// Changes are kept here until the store has them. One write is under way at a time and holds all
/// changes so far, so what is stored is always of one moment. Any thread may use a record.
package final class Record: Sendable {
  /// What to do when another process writes the same record.
  package enum ConflictPolicy: Sendable {
    /// Whoever claimed the record last owns it, and the earlier owner stops writing for good.
    case giveUp
    /// Claim it back, merge the other's changes, and write again. The values stay in memory.
    case merge
    /// The record has no owner, and the last write wins.
    case overwrite
  }

  /// What a record tells its listeners, on any thread.
  package enum Event: Sendable {
    /// Someone else has changed the value with this name.
    case changed(String)
    /// Another owner has the record, and nothing more is written.
    case taken
    /// The store had lost the record, and holds only the last write. Write every value again.
    case lost
  }

  /// How a write ended.
  enum Outcome: Sendable {
    case stored
    /// The record was gone, and holds only this write.
    case incomplete
    /// The record has a later owner.
    case refused
    case failed(SavingProblem)
  }

  /// The changes of one write.
  struct Write: Sendable {
    let owner: Int?
    let values: [String: SavedValue?]
    /// When the oldest of the changes was made.
    let since: EnvironmentClock.Instant?

    /// Roughly the work of storing it, where a small write counts as 1.
    var weight: Int {
      values.values.reduce(values.count) { sum, value in
        switch value {
        case .array(let items): sum + items.count
        case .json(let bytes): sum + bytes.count / 200
        default: sum
        }
      } / 20 + 1
    }
  }

  private enum Activity {
    case idle
    /// A claim or a write is under way, or waits for its turn.
    case busy
    /// The store has failed, and the next try waits.
    case resting
    case taken
  }

  private struct State {
    var copy = RecordCopy()
    var activity = Activity.idle
    var owner: Int?
    /// When the oldest change that no write has taken was made. Nil if no write is due.
    var dueSince: EnvironmentClock.Instant?
    /// Those who wait for the write that is due, and for the one that is under way.
    var nextWaiters: [Completion<Outcome>] = []
    var waiters: [Completion<Outcome>] = []
    var listeners: [(id: ObjectIdentifier, hear: @Sendable (Event) -> Void)] = []
    /// Until the store has been read, a change could replace a value that nobody has seen.
    var isRead: Bool
    var isRereadDue = false
    /// Rises with whatever makes a read that is under way out of date.
    var version = 0
    /// How many claims and writes in a row were refused or have failed.
    var setbacks = 0
  }

  private static let restTime = Duration.seconds(2)
  /// How long a change is tried again once nothing else holds its record.
  private static let retryTime = Duration.seconds(60 * 60)

  package let key: String
  let lifetime: Duration
  private let policy: ConflictPolicy
  private let store: RecordStore
  private let state: Locked<State>

  init(key: String, lifetime: Duration, policy: ConflictPolicy, isNew: Bool, in store: RecordStore)
  {
    self.key = key
    self.lifetime = lifetime
    self.policy = policy
    self.store = store
    state = Locked(State(isRead: isNew))
  }

  deinit {
    store.forget(key)
  }

  package func addListener(_ listener: AnyObject, _ hear: @escaping @Sendable (Event) -> Void) {
    state.withLock { $0.listeners.append((ObjectIdentifier(listener), hear)) }
  }

  package func removeListener(_ listener: AnyObject) {
    state.withLock { $0.listeners.removeAll { $0.id == ObjectIdentifier(listener) } }
  }

  // MARK: Reading

  /// The latest value of a record that merges.
  package subscript(name: String) -> SavedValue? { state.withLock { $0.copy.values[name] } }

  /// Roughly the size of a record that merges, without the value with this name.
  package func byteCount(without name: String) -> Int {
    state.withLock { $0.copy.values }.reduce(0) {
      $1.key == name ? $0 : $0 + $1.key.utf8.count + $1.value.byteCount
    }
  }

  /// Takes the record over, and returns its values. One that is corrupt is nil.
  package func claim() async throws -> [String: SavedValue?] {
    let claim = try await store.call(within: .seconds(10)) { [self] in try await store.claim(self) }
    state.withLock { $0.owner = claim.owner }
    // This has no time limit, since a busy machine is no failure of the store.
    return await inBackground { [store] in claim.values.mapValues(store.parse) }
  }

  /// Whether a record that merges has been read since it was opened.
  package var isRead: Bool { state.withLock { $0.isRead } }

  /// Takes in what other processes have written to a record that merges. After a slow or failed
  /// read, which is reported, the record goes on with the values that it has.
  package func refresh() async {
    _ = try? await store.call(within: .seconds(2)) { [self] in
      while true {
        await finishWriting()
        let version = state.withLock { $0.version }
        if take(try await store.values(of: key), unlessChangedSince: version) { return }
      }
    }
    let needsRetry = state.withLock { !$0.isRead && !exchange(&$0.isRereadDue, with: true) }
    guard needsRetry else { return }
    store.start { [weak self, clock = store.clock] in
      try? await clock.sleep(for: Self.restTime)
      self?.state.withLock { $0.isRereadDue = false }
      await self?.refresh()
    }
  }

  /// Merges what the store holds. Returns false if that may be older than what is here.
  @discardableResult
  private func take(_ stored: [String: SavedValue], unlessChangedSince version: Int? = nil) -> Bool
  {
    var isFirst = false
    var hasDropped = false
    let result = state.withLock { state -> (changed: [String], hasClash: Bool)? in
      if let version, version != state.version || state.activity == .busy { return nil }
      isFirst = !exchange(&state.isRead, with: true)
      hasDropped = isFirst && state.copy.dropChanges(clashingWith: stored)
      let result = state.copy.rebase(on: stored)
      if !result.changed.isEmpty { state.version += 1 }
      return result
    }
    guard let result else { return false }
    if hasDropped { store.report(.changedBeforeRead) }
    if result.hasClash { store.report(.clash) }
    for name in result.changed { tell(.changed(name)) }
    if isFirst, !stored.isEmpty { store.renew(self) }
    if state.withLock({ $0.copy.hasChanges }) { write([:]) }
    return true
  }

  // MARK: Writing

  var isOwned: Bool { state.withLock { $0.owner != nil && $0.activity != .taken } }

  /// Has `values` stored together. Nil removes a value. `since` is when the oldest one was set.
  package func write(_ values: [String: SavedValue?], since: EnvironmentClock.Instant? = nil) {
    change(since: since) { state in
      for (name, value) in values { state.copy.set(value, for: name) }
    }
  }

  /// Has a value stored that `writer` made from `old`, and tells the other listeners.
  package func write(
    _ value: SavedValue?, for name: String, over old: SavedValue?, initial: SavedValue?,
    by writer: AnyObject
  ) {
    var isMerged = true
    change { isMerged = $0.copy.set(value, for: name, over: old, initial: initial) }
    if !isMerged { store.report(.clash) }
    tell(.changed(name), except: ObjectIdentifier(writer))
  }

  /// Writes a record that merges even if nothing has changed, to find out if the store has lost it.
  package func confirm() {
    if state.withLock({ !$0.copy.values.isEmpty }) { write([:]) }
  }

  /// Becomes the owner of a record that is new, without waiting for the store.
  package func claimSoon() {
    change(isDue: false) { _ in }
  }

  /// Waits until all changes so far are stored. Returns false if the store had lost the others.
  @discardableResult
  package func waitUntilStored() async throws -> Bool {
    guard let completion = hurry() else { return true }
    switch try await store.wait(for: completion, atMost: .seconds(5)) {
    case .stored: return true
    case .incomplete: return false
    case .refused: throw SavingProblem("The page has moved to another process.")
    case .failed(let problem): throw problem
    }
  }

  /// Waits until the changes that the store lacks are stored, or have failed once more.
  package func finishWriting() async {
    _ = await hurry()?.wait()
  }

  /// The same with a time limit. The store reports a failure, and tries again.
  package func finishWriting(within limit: Duration) async {
    if let completion = hurry() { _ = try? await store.wait(for: completion, atMost: limit) }
  }

  /// Returns the completion of the changes that the store lacks, or nil if there are none.
  /// If they wait for another try, that starts now.
  func hurry() -> Completion<Outcome>? {
    guard state.withLock({ $0.activity }) != .idle else { return nil }
    let completion = Completion<Outcome>()
    change(isDue: false) { state in
      if state.activity == .taken { return completion.finish(with: .refused) }
      if state.activity == .resting { state.activity = .idle }
      if state.dueSince == nil {
        state.waiters.append(completion)
      } else {
        state.nextWaiters.append(completion)
      }
    }
    return completion
  }

  private func change(
    since: EnvironmentClock.Instant? = nil, isDue: Bool = true, _ change: (inout State) -> Void
  ) {
    let time = isDue ? since ?? store.clock.now : nil
    let wasIdle = state.withLock { state in
      change(&state)
      state.dueSince = state.dueSince ?? time
      guard state.activity == .idle else { return false }
      state.activity = .busy
      return true
    }
    if wasIdle { proceed() }
  }

  /// Takes the next step of a record that is busy: a claim, a write, or back to being idle.
  private func proceed() {
    state.withLock { state in
      if state.owner == nil, policy != .overwrite {
        store.start { await self.claimForWriting() }
      } else if state.dueSince != nil {
        store.enqueue(self)
      } else {
        state.activity = .idle
        for waiter in exchange(&state.waiters, with: []) { waiter.finish(with: .stored) }
      }
    }
  }

  private func claimForWriting() async {
    let setbacks = state.withLock { $0.setbacks }
    do {
      // While this process could not reach the store, another may have taken the record.
      if policy == .giveUp, setbacks > 0, try await !store.values(of: key).isEmpty {
        return finish(takeWrite(), as: .refused)
      }
      // Two processes that claim in step would refuse each other for ever.
      if policy == .merge, setbacks > 1 {
        try await Task.sleep(for: .milliseconds(Int.random(in: 0...min(setbacks * 4, 100))))
      }
      let claim = try await store.claim(self)
      if policy == .merge { take(claim.values.compactMapValues(store.parse)) }
      change(isDue: policy == .giveUp && !claim.values.isEmpty) { state in
        state.owner = claim.owner
        state.version += 1
        // An owner that never asked for the values starts the record afresh.
        for name in claim.values.keys where policy == .giveUp && !state.copy.isChanged(name) {
          state.copy.set(nil, for: name)
        }
      }
      proceed()
    } catch {
      finish(takeWrite(), as: .failed(store.report(.unreadable(error))))
    }
  }

  /// Gives the store's writer all that is due.
  func takeWrite() -> Write {
    state.withLock { state in
      state.waiters += exchange(&state.nextWaiters, with: [])
      return Write(owner: state.owner, values: state.copy.changes, since: state.dueSince.take())
    }
  }

  func finish(_ write: Write, as outcome: Outcome) {
    var waiters: [Completion<Outcome>] = []
    let activity = state.withLock { state in
      waiters = exchange(&state.waiters, with: [])
      state.version += 1
      switch outcome {
      case .stored, .incomplete:
        state.setbacks = 0
        state.copy.noteStored(write.values, keepsValues: policy == .merge)
        if case .incomplete = outcome { state.copy.markAllChanged() }
        if state.copy.hasChanges { state.dueSince = state.dueSince ?? store.clock.now }
      case .refused where policy == .merge:
        state.setbacks += 1
        state.owner = nil
        state.dueSince = write.since
        state.nextWaiters += exchange(&waiters, with: [])
      case .refused:
        state.activity = .taken
        state.copy = RecordCopy()
        waiters += exchange(&state.nextWaiters, with: [])
      case .failed:
        state.setbacks += 1
        state.copy.noteMaybeStored(write.values)
        state.dueSince = write.since ?? state.dueSince
        // Those who began to wait during this write get a try of their own.
        if state.nextWaiters.isEmpty { state.activity = .resting }
      }
      return state.activity
    }
    switch outcome {
    case .stored, .incomplete:
      if policy == .merge, !write.values.isEmpty { store.didChange(key) }
      if case .incomplete = outcome { tell(.lost) }
    case .refused, .failed:
      if activity == .taken { tell(.taken) }
    }
    if activity == .resting { retryLater(dueSince: write.since) }
    if activity == .busy { proceed() }
    for waiter in waiters { waiter.finish(with: outcome) }
  }

  private func retryLater(dueSince: EnvironmentClock.Instant?) {
    let now = store.clock.now
    let isRecent = dueSince.map { $0.duration(to: now) < Self.retryTime } ?? false
    let setbacks = state.withLock { $0.setbacks }
    store.start { [weak self, kept = isRecent ? self : nil, clock = store.clock] in
      defer { withExtendedLifetime(kept) {} }
      try? await clock.sleep(until: now.advanced(by: Self.restTime))
      self?.change(isDue: false) { state in
        // Someone may have had it tried again meanwhile, and that try has a timer of its own.
        if state.activity == .resting, state.setbacks == setbacks { state.activity = .idle }
      }
    }
  }

  private func tell(_ event: Event, except spared: ObjectIdentifier? = nil) {
    for listener in state.withLock({ $0.listeners }) where listener.id != spared {
      listener.hear(event)
    }
  }
}
