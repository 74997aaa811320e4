import WeftLibC
import WeftStore

/// Keeps records in an SQLite file, which several processes may share.
///
/// A write that has returned outlasts the process, though the last ones may not outlast a power cut.
package actor SQLiteSessionStore: SessionStore {
  private let executor = BlockingExecutor.inBackground()
  package nonisolated var unownedExecutor: UnownedSerialExecutor {
    executor.asUnownedSerialExecutor()
  }

  /// A larger file would hold up start-up, so damage to it is found only as it is used.
  private static let largestCheckedSize = 64 << 20

  private let path: String
  private let clock: EnvironmentClock
  private let log: Log
  private let prepareFolder: @Sendable () throws -> Void
  private var tables: RecordTables?
  /// The files as the last use left them.
  private var files: DatabaseFiles?
  private var nextSweep = 0

  /// Opens the file at its first use, and again after any failure. It calls `prepareFolder` first.
  package init(
    path: String, clock: EnvironmentClock, log: Log,
    prepareFolder: @escaping @Sendable () throws -> Void = {}
  ) {
    self.path = path
    self.clock = clock
    self.log = log
    self.prepareFolder = prepareFolder
  }

  /// Looks for damage, brings the tables up to date, and throws if the file cannot be written.
  package func check() throws {
    do {
      try use { tables, _ in
        if DatabaseFiles(at: path).size <= Self.largestCheckedSize {
          try tables.database.checkIntegrity()
        }
        try tables.addRowIDs()
      }
    } catch let failure as Database.Failure where failure.isBusy {
      // Another process is writing to it, which will pass.
    }
  }

  /// Leaves all records in the main file, so that a copy of that alone is whole.
  package func close() {
    guard tables != nil else { return }
    do { try use { tables, _ in try tables.database.mergeLog() } } catch { log.warning("\(error)") }
    tables = nil
    files = nil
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

  private var now: Int { clock.now.sinceOrigin.asLifetimeInMilliseconds }

  private func use<Value>(_ body: (RecordTables, _ now: Int) throws -> Value) throws -> Value {
    func attempt() throws -> Value {
      if tables == nil { try prepareFolder() }
      let open = try tables.take() ?? RecordTables(path: path)
      let value = try body(open, now)
      tables = open
      files = DatabaseFiles(at: path)
      return value
    }
    let found = DatabaseFiles(at: path)
    if let known = files.take(), !found.follows(known) {
      tables = nil
      if found.isSameOrGone(as: known), !found.hasMainFile(of: known) {
        try replace(found, because: "\(path) was deleted or cut short.", isDamaged: false)
      }
    }
    do {
      return try attempt()
    } catch let failure as Database.Failure where failure.isCorruption {
      try replace(found, because: failure.description, isDamaged: true)
      return try attempt()
    }
  }

  /// Moves the files aside, and starts new ones with what can be read of them.
  private func replace(_ old: DatabaseFiles, because cause: String, isDamaged: Bool) throws {
    try prepareFolder()
    try old.exclusively {
      guard DatabaseFiles(at: path).isSameOrGone(as: old) else { return }
      let aside = try old.moveAside(at: now)
      let fresh = try RecordTables(path: path)
      guard isDamaged else { return log.warning("\(cause) Open tabs save their state again.") }
      let count = try fresh.database.transaction {
        let damaged = try? Database(path: aside, isReadOnly: true)
        let count = try damaged.map { try fresh.salvage(from: $0, now: now) } ?? 0
        let loss = RecordChange(
          key: LossRecord.key, owner: nil, values: [LossRecord.name: Array("\(now)".utf8)],
          lifetime: .seconds(Int32.max))
        var outcome = WriteOutcome()
        try fresh.apply(loss, now: now, noting: &outcome)
        return count
      }
      unlink(aside + "-shm")
      log.warning(
        "\(cause) It is now \(aside), and \(count) records could be read from it. Everyone has to "
          + "sign in again.")
    }
  }
}
