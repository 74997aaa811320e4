import CWeftSQLite
import WeftLibC

/// One connection to an SQLite file. Every call blocks.
final class Database {
  struct Failure: Error, CustomStringConvertible {
    let code: Int32
    let description: String

    /// The statements never change, so one that SQLite does not understand has met a damaged schema.
    var isCorruption: Bool { [SQLITE_CORRUPT, SQLITE_NOTADB, SQLITE_ERROR].contains(code) }
    var isBusy: Bool { code == SQLITE_BUSY }
  }

  enum Value {
    case integer(Int)
    case text(String)
    case blob([UInt8])
  }

  /// The current row of a query.
  struct Row {
    fileprivate let statement: OpaquePointer

    func integer(_ column: Int32) -> Int { Int(sqlite3_column_int64(statement, column)) }

    func text(_ column: Int32) -> String { String(decoding: blob(column), as: UTF8.self) }

    func blob(_ column: Int32) -> [UInt8] {
      let start = sqlite3_column_blob(statement, column)
      let count = start == nil ? 0 : Int(sqlite3_column_bytes(statement, column))
      return Array(UnsafeRawBufferPointer(start: start, count: count))
    }
  }

  private let path: String
  private var handle: OpaquePointer?
  private var statements: [String: OpaquePointer] = [:]

  /// Opens the file, or makes one that only this user can read. Closing the connection leaves the
  /// files as they are, since they may be damaged, or may be others by then.
  init(path: String, isReadOnly: Bool = false) throws {
    self.path = path
    // A limit on the size of files would otherwise end the process, where it should fail a write.
    signal(SIGXFSZ, SIG_IGN)
    // SQLite gives its journals the mode of the main file. Closing a file that was already there
    // would drop the locks of this process's other connections to it.
    let descriptor = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0o600)
    if descriptor >= 0 { close(descriptor) }
    let mode = isReadOnly ? SQLITE_OPEN_READONLY : SQLITE_OPEN_READWRITE
    try check(sqlite3_open_v2(path, &handle, mode | SQLITE_OPEN_NOMUTEX, nil))
    weft_sqlite_set_untouched_at_close(handle, 1)
    sqlite3_busy_timeout(handle, 2000)
  }

  deinit {
    for statement in statements.values { sqlite3_finalize(statement) }
    sqlite3_close(handle)
  }

  /// How many rows the last statement changed.
  var changeCount: Int { Int(sqlite3_changes(handle)) }

  var lastInsertedID: Int { Int(sqlite3_last_insert_rowid(handle)) }

  /// Runs statements that take no values.
  func execute(_ script: String) throws {
    try check(sqlite3_exec(handle, script, nil, nil, nil))
  }

  func run(_ sql: String, _ values: Value...) throws {
    _ = try query(sql, values) { _ in }
  }

  func query<Item>(_ sql: String, _ values: [Value] = [], item: (Row) -> Item) throws -> [Item] {
    let statement = try prepared(sql)
    defer { sqlite3_reset(statement) }
    for (index, value) in zip(Int32(1)..., values) {
      try check(bind(value, to: statement, at: index))
    }
    var items: [Item] = []
    while try check(sqlite3_step(statement)) == SQLITE_ROW {
      items.append(item(Row(statement: statement)))
    }
    return items
  }

  /// Takes the write lock at the start, since SQLite cannot wait for it halfway through.
  func transaction<Result>(_ body: () throws -> Result) throws -> Result {
    try run("BEGIN IMMEDIATE")
    do {
      let result = try body()
      try run("COMMIT")
      return result
    } catch {
      // SQLite has rolled back by itself after some errors.
      try? execute("ROLLBACK")
      throw error
    }
  }

  /// Moves the write-ahead log into the main file, and has it deleted when the connection closes.
  func mergeLog() throws {
    try execute("PRAGMA wal_checkpoint(TRUNCATE)")
    weft_sqlite_set_untouched_at_close(handle, 0)
  }

  /// Throws a failure that counts as corruption if any table or index is damaged.
  func checkIntegrity() throws {
    let verdict = try query("PRAGMA integrity_check(1)") { $0.text(0) }.first
    if verdict != "ok" { throw damage }
  }

  var damage: Failure { Failure(code: SQLITE_CORRUPT, description: "\(path) is damaged.") }

  private func prepared(_ sql: String) throws -> OpaquePointer {
    if let statement = statements[sql] { return statement }
    var statement: OpaquePointer?
    let code = sqlite3_prepare_v2(handle, sql, -1, &statement, nil)
    guard let statement else { throw failure(code) }
    statements[sql] = statement
    return statement
  }

  private func bind(_ value: Value, to statement: OpaquePointer, at index: Int32) -> Int32 {
    switch value {
    case .integer(let number):
      sqlite3_bind_int64(statement, index, Int64(number))
    case .text(let text):
      sqlite3_bind_text64(
        statement, index, text, UInt64(text.utf8.count), weft_sqlite_transient(), UInt8(SQLITE_UTF8)
      )
    case .blob(let bytes) where bytes.isEmpty:
      sqlite3_bind_zeroblob(statement, index, 0)
    case .blob(let bytes):
      sqlite3_bind_blob64(statement, index, bytes, UInt64(bytes.count), weft_sqlite_transient())
    }
  }

  @discardableResult
  private func check(_ code: Int32) throws -> Int32 {
    guard code == SQLITE_OK || code == SQLITE_ROW || code == SQLITE_DONE else {
      throw failure(code)
    }
    return code
  }

  private func failure(_ code: Int32) -> Failure {
    Failure(
      code: code, description: "Cannot use \(path): \(String(cString: sqlite3_errmsg(handle))).")
  }
}
