@testable import WeftTesting

/// A store in memory that shows what it was given, and fails or hangs on demand.
final class ProbedStore: SessionStore {
  enum Health { case sound, failing, hung }
  struct DiskFull: Error {}

  /// Records expire by this clock, which stands still until they are to be forgotten.
  private let clock = VirtualClock()
  let inner: MemorySessionStore
  let health = Locked(Health.sound)
  private let log = Locked<[RecordChange]>([])

  init() {
    inner = MemorySessionStore(clock: clock.clock)
  }

  func forgetEverything() {
    clock.now += .seconds(1000 * 24 * 3600)
  }

  var writes: [RecordChange] { log.withLock { $0 } }
  /// The key of the last tab that wrote.
  var key: String { writes.last { $0.key.hasPrefix("tab.") }?.key ?? "" }
  var names: [String] { get async { await inner.read(key).keys.sorted() } }

  /// The values of the last tab's cells, as text, by the names of their properties.
  var cells: [String: String] {
    get async {
      let cells = await inner.read(key).filter { $0.key.hasPrefix("cell:") }.map { name, value in
        (String(name.drop { $0 != "." }.dropFirst()), String(decoding: value, as: UTF8.self))
      }
      return Dictionary(cells) { [$0, $1].sorted().joined(separator: " ") }
    }
  }

  /// Everything that was ever written, as text.
  var history: String {
    writes.flatMap(\.values.values).map { String(decoding: $0 ?? [], as: UTF8.self) }.joined()
  }

  func claim(_ key: String, lifetime: Duration) async throws -> StoredRecord {
    try await check()
    return try await inner.claim(key, lifetime: lifetime)
  }

  func read(_ key: String) async throws -> [String: [UInt8]] {
    try await check()
    return await inner.read(key)
  }

  func write(_ changes: [RecordChange]) async throws -> WriteOutcome {
    try await check()
    log.withLock { $0 += changes }
    return try await inner.write(changes)
  }

  func overwrite(_ name: String, with text: String) async throws {
    let values = [name: Array(text.utf8)]
    _ = try await inner.write([.init(key: key, owner: nil, values: values, lifetime: .seconds(60))])
  }

  private func check() async throws {
    while health.withLock({ $0 }) == .hung { try await Task.sleep(for: .milliseconds(5)) }
    if health.withLock({ $0 }) == .failing { throw DiskFull() }
  }
}

extension TestPage {
  /// Whether the last action told the visitor that something of theirs may be gone.
  var wasToldOfLoss: Bool {
    patches.contains(TestClient.lossNotice)
  }

  /// Lets time pass for saving alone.
  func passSavingTime(_ duration: Duration = .milliseconds(100)) async throws {
    await server.passHostTime(duration)
  }

  /// Restarts the server, and runs `work` while it is down.
  func restart(meanwhile work: () async throws -> Void) async throws {
    try await restart { app in
      try await work()
      try await server.start(app, startsUp: false) { _ in }
    }
  }
}
