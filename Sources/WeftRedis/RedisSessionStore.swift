import WeftApp

/// Keeps records in Redis, where they expire by themselves.
struct RedisSessionStore: SessionStore {
  private let client: RedisClient
  /// The prefix holds the format's version, so that another format never meets these keys.
  private let prefix: String

  init(address: RedisAddress, name: String) {
    client = RedisClient(address: address)
    prefix = "weft:1:\(name):"
  }

  func claim(_ key: String, lifetime: Duration) async throws -> StoredRecord {
    let fields = try await fields([
      "EVAL", RecordScripts.claim, "2", record(key), prefix + "last-owner",
      String(lifetime.asLifetimeInMilliseconds),
    ])
    guard let owner = Int(String(decoding: fields["owner"] ?? [], as: UTF8.self)) else {
      throw BackEndError("Redis answered a claim without an owner number.")
    }
    return StoredRecord(owner: owner, values: values(in: fields))
  }

  func read(_ key: String) async throws -> [String: [UInt8]] {
    values(in: try await fields(["HGETALL", record(key)]))
  }

  func write(_ changes: [RecordChange]) async throws -> WriteOutcome {
    let replies = try await client.run { changes.map(command) }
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
    command.add(String(change.lifetime.asLifetimeInMilliseconds), String(removed.count))
    for name in removed { command.add("=" + name) }
    for case (let name, let value?) in change.values {
      command.add("=" + name)
      command.add(bytes: value)
    }
    return command
  }

  private func fields(_ command: RedisCommand) async throws -> [String: [UInt8]] {
    var items = try await client.run { [command] }.flatMap(\.items)[...]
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
