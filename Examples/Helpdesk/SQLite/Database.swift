import CSQLite

/// A connection to an SQLite file. Every call blocks.
final class Database {
  struct Failure: Error, CustomStringConvertible {
    let description: String
  }

  private let path: String
  private var connection: OpaquePointer?
  /// By their text. That comes from literals, so there are only so many.
  private var statements: [String: OpaquePointer] = [:]

  init(path: String) throws {
    self.path = path
    guard sqlite3_open(path, &connection) == SQLITE_OK else { throw failure }
    sqlite3_busy_timeout(connection, 5000)
  }

  deinit {
    for statement in statements.values { sqlite3_finalize(statement) }
    sqlite3_close(connection)
  }

  /// Runs any number of statements that have no values.
  func run(script: StaticString) throws {
    try check(sqlite3_exec(connection, script.description, nil, nil, nil))
  }

  /// Runs one statement, and passes each row of its result to `read`.
  func run(_ sql: SQL, read: (Row) -> Void = { _ in }) throws {
    let statement = try prepare(sql.text)
    defer {
      sqlite3_reset(statement)
      sqlite3_clear_bindings(statement)
    }
    for (index, value) in zip(Int32(1)..., sql.values) {
      try check(bind(value, at: index, in: statement))
    }
    while true {
      switch sqlite3_step(statement) {
      case SQLITE_ROW: read(Row(statement: statement))
      case SQLITE_DONE: return
      default: throw failure
      }
    }
  }

  func rows<Value>(_ sql: SQL, as read: (Row) -> Value) throws -> [Value] {
    var values: [Value] = []
    try run(sql) { values.append(read($0)) }
    return values
  }

  /// Runs an `INSERT`, and returns the id of the new row.
  func insert(_ sql: SQL) throws -> Int {
    try run(sql)
    return Int(sqlite3_last_insert_rowid(connection))
  }

  /// Keeps all that `work` changes, or if it throws, none of it.
  func transaction<Value>(_ work: () throws -> Value) throws -> Value {
    try run("BEGIN IMMEDIATE")
    do {
      let value = try work()
      try run("COMMIT")
      return value
    } catch {
      try? run("ROLLBACK")
      throw error
    }
  }

  private func prepare(_ text: String) throws -> OpaquePointer {
    if let statement = statements[text] { return statement }
    var statement: OpaquePointer?
    sqlite3_prepare_v2(connection, text, -1, &statement, nil)
    guard let statement else { throw failure }
    statements[text] = statement
    return statement
  }

  private func bind(_ value: SQL.Value, at index: Int32, in statement: OpaquePointer) -> Int32 {
    // `SQLITE_TRANSIENT`, a macro that Swift cannot import, has SQLite copy the bytes.
    let copy = unsafeBitCast(-1, to: sqlite3_destructor_type.self)
    return switch value {
    case .null: sqlite3_bind_null(statement, index)
    case .integer(let number): sqlite3_bind_int64(statement, index, Int64(number))
    case .text(let text): sqlite3_bind_text(statement, index, text, Int32(text.utf8.count), copy)
    case .blob([]): sqlite3_bind_zeroblob(statement, index, 0)
    case .blob(let bytes): sqlite3_bind_blob64(statement, index, bytes, UInt64(bytes.count), copy)
    }
  }

  private func check(_ status: Int32) throws {
    guard status == SQLITE_OK else { throw failure }
  }

  private var failure: Failure {
    Failure(
      description: "SQLite cannot use \(path): \(String(cString: sqlite3_errmsg(connection))).")
  }
}
