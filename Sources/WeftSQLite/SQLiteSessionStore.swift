import WeftStore

/// Keeps records in an SQLite file, which several processes may share.
///
/// A write that has returned outlasts the process, though the last ones may not outlast a power cut.
package actor SQLiteSessionStore: SessionStore {
  private let executor = BlockingExecutor()
  package nonisolated var unownedExecutor: UnownedSerialExecutor {
    executor.asUnownedSerialExecutor()
  }

  private let path: String
  private let clock: EnvironmentClock
  private let log: Log
  private var tables: RecordTables?
  private var nextSweep = 0

  /// Opens the file at its first use, and again after any failure.
  package init(path: String, clock: EnvironmentClock, log: Log) {
    self.path = path
    self.clock = clock
    self.log = log
  }

  /// Throws if the file cannot be written.
  package func check() throws {
    do {
      try update { _, _ in }
    } catch let failure as Database.Failure where failure.isBusy {
      // Another process is writing to it, which will pass.
    }
  }

  package func claim(_ key: String, lifetime: Duration) throws -> StoredRecord {
    try update { tables, now in
      try tables.claim(key, until: now + lifetime.asLifetimeInMilliseconds, now: now)
    }
  }

  package func read(_ key: String) throws -> [String: [UInt8]] {
    try use { tables, now in try tables.values(of: key, now: now) }
  }

  package func write(_ changes: [RecordChange]) throws -> WriteOutcome {
    try update { tables, now in
      var outcome = WriteOutcome()
      for change in changes { try tables.apply(change, now: now, noting: &outcome) }
      return outcome
    }
  }

  /// Runs an update, and a sweep if one is due. An idle server therefore does no work.
  private func update<Value>(_ body: (RecordTables, _ now: Int) throws -> Value) throws -> Value {
    try use { tables, now in
      // A sweep commits by itself, since it may be what makes room on a full disk.
      if now >= nextSweep, try tables.sweep(now: now) { nextSweep = now + 60_000 }
      return try tables.database.transaction { try body(tables, now) }
    }
  }

  private func use<Value>(_ body: (RecordTables, _ now: Int) throws -> Value) throws -> Value {
    func attempt() throws -> Value {
      let open = try tables ?? RecordTables(path: path)
      tables = nil
      let value = try body(open, clock.now.sinceOrigin.asLifetimeInMilliseconds)
      tables = open
      return value
    }
    do {
      return try attempt()
    } catch let failure as Database.Failure where failure.isCorruption {
      log.warning("\(failure) It is emptied, and open tabs save their state again.")
      try Database(path: path).reset()
      return try attempt()
    }
  }
}
