/// A store that lasts as long as the process: for tests, and for apps that must write no files.
public final class MemorySessionStore: SessionStore {
  private struct Record {
    var owner = 0
    var values: [String: [UInt8]] = [:]
    var expiry: EnvironmentClock.Instant

    /// Roughly the memory that it takes.
    var size: Int { values.reduce(256) { $0 + 64 + $1.key.utf8.count + $1.value.count } }
  }

  private struct Contents {
    var records: [String: Record] = [:]
    var size = 0
    var lastOwner = 0
    var nextSweep = EnvironmentClock.Instant(sinceOrigin: .zero)

    func record(_ key: String, at now: EnvironmentClock.Instant) -> Record? {
      records[key].flatMap { $0.expiry > now ? $0 : nil }
    }

    mutating func sweepIfDue(at now: EnvironmentClock.Instant) {
      guard now >= nextSweep else { return }
      nextSweep = now.advanced(by: .seconds(60))
      records = records.filter { $0.value.expiry > now }
      size = records.values.reduce(0) { $0 + $1.size }
    }

    mutating func keep(_ record: Record, as key: String, within capacity: Int) throws {
      let newSize = size + record.size - (records[key]?.size ?? 0)
      guard newSize <= capacity else {
        throw BackEndError(
          "The session store in memory is full, at \(capacity) bytes. Raise its capacity.")
      }
      records[key] = record
      size = newSize
    }
  }

  private let contents = Locked(Contents())
  private let clock: EnvironmentClock
  private let capacity: Int

  /// Creates a store that holds about `capacity` bytes, and throws for what does not fit.
  /// Records expire by `clock`, or else by the system's.
  public init(clock: EnvironmentClock? = nil, capacity: Int = 256 << 20) {
    self.clock = clock ?? .system
    self.capacity = capacity
  }

  /// Raises a record's owner number and returns the record.
  public func claim(_ key: String, lifetime: Duration) async throws -> StoredRecord {
    try update { contents, now in
      var record = contents.record(key, at: now) ?? Record(expiry: now)
      contents.lastOwner = max(contents.lastOwner, record.owner) + 1
      record.owner = contents.lastOwner
      record.expiry = now.advanced(by: lifetime)
      try contents.keep(record, as: key, within: capacity)
      return StoredRecord(owner: record.owner, values: record.values)
    }
  }

  /// A record's values.
  public func read(_ key: String) async -> [String: [UInt8]] {
    let now = clock.now
    return contents.withLock { $0.record(key, at: now)?.values ?? [:] }
  }

  /// Applies each change that no later owner stands in the way of.
  public func write(_ changes: [RecordChange]) async throws -> WriteOutcome {
    try update { contents, now in
      var outcome = WriteOutcome()
      for change in changes {
        var record = contents.record(change.key, at: now) ?? Record(expiry: now)
        if let owner = change.owner, owner != record.owner {
          guard owner > record.owner else {
            outcome.refused.insert(change.key)
            continue
          }
          record = Record(owner: owner, expiry: now)
          outcome.incomplete.insert(change.key)
        }
        for (name, value) in change.values { record.values[name] = value }
        record.expiry = now.advanced(by: change.lifetime)
        try contents.keep(record, as: change.key, within: capacity)
      }
      return outcome
    }
  }

  private func update<Value>(
    _ body: (inout Contents, EnvironmentClock.Instant) throws -> Value
  ) throws -> Value {
    let now = clock.now
    return try contents.withLock { contents in
      contents.sweepIfDue(at: now)
      return try body(&contents, now)
    }
  }
}
