import WeftLibC
import WeftStore

/// The layout of the file, and the statements that use it. Times are milliseconds since 1970.
struct RecordTables {
  private static let version = 1
  /// A version beyond this is taken for a damaged byte.
  private static let lastLikelyVersion = 15
  /// Without a row id, the values would be in the index, and each search would read large ones.
  private static let cellsSchema = """
    CREATE TABLE cells (
      record INTEGER NOT NULL REFERENCES records ON DELETE CASCADE, name TEXT NOT NULL,
      value BLOB NOT NULL, PRIMARY KEY (record, name))
    """
  private static let schema = """
    CREATE TABLE records (
      id INTEGER PRIMARY KEY, key TEXT NOT NULL UNIQUE, owner INTEGER NOT NULL,
      expiry INTEGER NOT NULL);
    CREATE INDEX records_by_expiry ON records (expiry);
    \(cellsSchema);
    CREATE TABLE claims (last_owner INTEGER NOT NULL);
    INSERT INTO claims VALUES (0);
    PRAGMA user_version = \(version);
    """
  /// A sweep removes at most this many records, so that it does not hold up the write that it comes
  /// with.
  private static let sweepLength = 500

  let database: Database

  /// Makes the tables unless they are there.
  init(path: String) throws {
    database = try Database(path: path)
    // A later version's file must be left exactly as it is.
    _ = try hasTables(at: path)
    try useWriteAheadLog()
    try database.execute(
      "PRAGMA synchronous = NORMAL; PRAGMA foreign_keys = ON; PRAGMA journal_size_limit = 8388608")
    // The size is in KiB. It is small since records are written far more than read, and the system
    // caches the file too.
    try database.execute("PRAGMA cache_size = -512")
    guard try !hasTables(at: path) else { return }
    try database.transaction {
      if try !hasTables(at: path) { try database.execute(Self.schema) }
    }
  }

  /// Rebuilds the table of values if it has no row ids, as in the first release. That release's
  /// statements work on either, so the format's version stays.
  func addRowIDs() throws {
    let search = "SELECT 1 FROM sqlite_master WHERE name = 'cells' AND sql LIKE '%WITHOUT ROWID'"
    try database.transaction {
      guard try !database.query(search, item: { _ in }).isEmpty else { return }
      try database.execute(
        """
        ALTER TABLE cells RENAME TO old_cells; \(Self.cellsSchema);
        INSERT INTO cells SELECT * FROM old_cells; DROP TABLE old_cells
        """)
    }
  }

  /// Copies the records that can be read whole from a damaged file. Returns how many those are.
  func salvage(from damaged: Database, now: Int) throws -> Int {
    var records: [Int: (key: String, owner: Int, expiry: Int)] = [:]
    // A scan ends at a damaged page, so there is one from each end.
    for order in ["ASC", "DESC"] {
      _ = try? damaged.query("SELECT id, key, owner, expiry FROM records ORDER BY id \(order)") {
        records[$0.integer(0)] = ($0.text(1), $0.integer(2), $0.integer(3))
      }
    }
    return try records.count { id, record in
      let search = "SELECT name, value FROM cells WHERE record = ?"
      guard record.expiry > now,
        let cells = try? damaged.query(search, [.integer(id)], item: { ($0.text(0), $0.blob(1)) })
      else { return false }
      let id = try keep(record.key, id: nil, owner: record.owner, until: record.expiry)
      for (name, value) in cells {
        try database.run("REPLACE INTO cells VALUES (?, ?, ?)", id, .text(name), .blob(value))
      }
      return true
    }
  }

  private func hasTables(at path: String) throws -> Bool {
    let found = try database.query("PRAGMA user_version") { $0.integer(0) }.first ?? 0
    guard (0...Self.lastLikelyVersion).contains(found) else { throw database.damage }
    guard found <= Self.version else {
      throw BackEndError(
        "\(path) has format \(found), from a later version of Weft; this one reads format "
          + "\(Self.version). Run the later version, or remove the file.")
    }
    return found == Self.version
  }

  /// When two processes make this change at once, SQLite fails one of them without waiting.
  private func useWriteAheadLog() throws {
    for triesLeft in (0..<5).reversed() {
      do {
        return try database.execute("PRAGMA journal_mode = WAL")
      } catch let failure as Database.Failure where failure.isBusy && triesLeft > 0 {
        usleep(50_000)
      }
    }
  }

  func claim(_ key: String, until expiry: Int, now: Int) throws -> StoredRecord {
    let record = try find(key, now: now)
    let last = try database.query("SELECT last_owner FROM claims") { $0.integer(0) }.first ?? 0
    // The time keeps the numbers rising when the file is lost, and the count when the clock is set.
    let owner = max(last, record?.owner ?? 0, now * 1000) &+ 1
    try database.run("UPDATE claims SET last_owner = ?", .integer(owner))
    _ = try keep(key, id: record?.id, owner: owner, until: expiry)
    return StoredRecord(owner: owner, values: try values(of: key, now: now))
  }

  func values(of key: String, now: Int) throws -> [String: [UInt8]] {
    let cells = try database.query(
      "SELECT name, value FROM records JOIN cells ON record = id WHERE key = ? AND expiry > ?",
      [.text(key), .integer(now)]
    ) { ($0.text(0), $0.blob(1)) }
    return Dictionary(cells) { first, _ in first }
  }

  func apply(_ change: RecordChange, now: Int, noting outcome: inout WriteOutcome) throws {
    var record = try find(change.key, now: now)
    let owner = record?.owner ?? 0
    if let writer = change.owner, writer != owner {
      guard writer > owner else {
        outcome.refused.insert(change.key)
        return
      }
      record = nil
      outcome.incomplete.insert(change.key)
    }
    let lifetime = change.lifetime.asLifetimeInMilliseconds
    // Moving the expiry writes two more pages, so it may lag by a thousandth of the lifetime.
    let recent = record.flatMap {
      (0...lifetime / 1000).contains(now + lifetime - $0.expiry) ? $0 : nil
    }
    let id =
      try recent.map { .integer($0.id) }
      ?? keep(change.key, id: record?.id, owner: change.owner ?? owner, until: now + lifetime)
    for (name, value) in change.values {
      if let value {
        try database.run(
          "INSERT INTO cells VALUES (?, ?, ?) ON CONFLICT DO UPDATE SET value = excluded.value", id,
          .text(name), .blob(value))
      } else {
        try database.run("DELETE FROM cells WHERE record = ? AND name = ?", id, .text(name))
      }
    }
  }

  /// Removes some expired records, and returns whether that was all of them.
  func sweep(now: Int) throws -> Bool {
    try database.run(
      "DELETE FROM records WHERE id IN (SELECT id FROM records WHERE expiry <= ? LIMIT ?)",
      .integer(now), .integer(Self.sweepLength))
    return database.changeCount < Self.sweepLength
  }

  private func find(_ key: String, now: Int) throws -> (id: Int, owner: Int, expiry: Int)? {
    try database.query(
      "SELECT id, owner, expiry FROM records WHERE key = ? AND expiry > ?",
      [.text(key), .integer(now)]
    ) { (id: $0.integer(0), owner: $0.integer(1), expiry: $0.integer(2)) }.first
  }

  /// Updates the record with `id`, or without one starts an empty record. Returns its id.
  private func keep(_ key: String, id: Int?, owner: Int, until expiry: Int) throws -> Database.Value
  {
    if let id {
      try database.run(
        "UPDATE records SET owner = ?, expiry = ? WHERE id = ?", .integer(owner), .integer(expiry),
        .integer(id))
      return .integer(id)
    }
    try database.run("DELETE FROM records WHERE key = ?", .text(key))
    try database.run(
      "INSERT INTO records (key, owner, expiry) VALUES (?, ?, ?)", .text(key), .integer(owner),
      .integer(expiry))
    return .integer(database.lastInsertedID)
  }
}
