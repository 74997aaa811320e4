import WeftApp

/// Keeps records in Redis, where they expire by themselves.
struct RedisSessionStore: SessionStore {
  private let client: RedisClient
  /// The prefix holds the format's version, so that another format never meets these keys.
  private let prefix: String
  private let counter: WriteCounter

  init(address: RedisAddress, name: String) {
    client = RedisClient(address: address)
    prefix = "weft:1:\(name):"
    counter = WriteCounter(prefix: prefix)
  }

  func claim(_ key: String, lifetime: Duration) async throws -> StoredRecord {
    let fields = try await client.run { connection in
      try counter.check(connection)
      let replies = try connection.run([
        ["EVAL", RecordScripts.claim, "1", record(key), "\(lifetime.asLifetimeInMilliseconds)"]
      ])
      counter.noteMended([key])
      return Self.fields(in: replies)
    }
    guard let owner = Int(String(decoding: fields["owner"] ?? [], as: UTF8.self)) else {
      throw BackEndError("Redis answered a claim without an owner number.")
    }
    return StoredRecord(owner: owner, values: values(in: fields))
  }

  func read(_ key: String) async throws -> [String: [UInt8]] {
    values(in: try await client.run { Self.fields(in: try $0.run([["HGETALL", record(key)]])) })
  }

  func write(_ changes: [RecordChange]) async throws -> WriteOutcome {
    let replies = try await client.run { connection in
      try counter.check(connection)
      let replies = try counter.run(changes.map(command), on: connection)
      counter.noteMended(changes.filter { $0.owner != nil }.map(\.key))
      return replies
    }
    func keys(_ outcome: String) -> Set<String> {
      Set(zip(changes, replies).filter { $1.text == outcome }.map(\.0.key))
    }
    return WriteOutcome(refused: keys("refused"), incomplete: keys("incomplete"))
  }

  private func record(_ key: String) -> String { prefix + "record:" + key }

  private func command(for change: RecordChange) -> RedisCommand {
    let removed = change.values.filter { $0.value == nil }.keys
    var command: RedisCommand = ["EVAL", RecordScripts.write, "1", record(change.key)]
    command.add(change.owner.map { String($0) } ?? "")
    command.add(String(change.lifetime.asLifetimeInMilliseconds))
    command.add(counter.isStale(change.key) ? "stale" : "", String(removed.count))
    for name in removed { command.add("=" + name) }
    for case (let name, let value?) in change.values {
      command.add("=" + name)
      command.add(bytes: value)
    }
    return command
  }

  private static func fields(in replies: [RedisReply]) -> [String: [UInt8]] {
    var items = replies.flatMap(\.items)[...]
    var fields: [String: [UInt8]] = [:]
    while let field = items.popFirst(), let value = items.popFirst() {
      fields[field.text] = value.content
    }
    return fields
  }

  private func values(in fields: [String: [UInt8]]) -> [String: [UInt8]] {
    var values: [String: [UInt8]] = [:]
    for (field, value) in fields where field.utf8.first == UInt8(ascii: "=") {
      values[String(decoding: field.utf8.dropFirst(), as: UTF8.self)] = value
    }
    return values
  }
}
