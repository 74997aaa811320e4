import Testing
import Weft
import WeftSQLite

@testable import WeftRedis

/// What every store promises. Each test has two handles on one store, as two processes would.
struct ContractTests {
  enum Kind: CaseIterable {
    case memory, sqlite, redis, sealed
  }

  private let surroundings = Surroundings()

  private func withStores(
    _ kind: Kind, _ body: (any SessionStore, any SessionStore) async throws -> Void
  ) async throws {
    let (folder, server) = (try TemporaryFolder(), try RedisServer())
    defer { withExtendedLifetime((folder, server)) {} }
    if kind == .redis { try await server.start() }
    let (clock, log) = (surroundings.clock, surroundings.makeLog())
    let memory = MemorySessionStore(clock: clock)
    func handle() throws -> any SessionStore {
      switch kind {
      case .memory: memory
      case .sqlite: SQLiteSessionStore(path: folder.path + "/db", clock: clock, log: log)
      case .redis: RedisSessionStore(address: try server.address(), name: "shop")
      case .sealed: SealedSessionStore(memory, secret: "secret", log: log)
      }
    }
    try await body(handle(), handle())
    #expect(surroundings.lines == [])
  }

  /// Redis keeps its own time, so the record gets a life that is short enough to wait for.
  private func expire(_ store: any SessionStore, as owner: Int?) async throws {
    try await store.set(["old": [1]], as: owner, for: .milliseconds(1))
    surroundings.advance(by: .milliseconds(1))
    try await eventually { try await store.read("tab").isEmpty }
  }

  @Test(arguments: Kind.allCases) func valuesAreSetKeptAndRemoved(_ kind: Kind) async throws {
    try await withStores(kind) { store, other in
      #expect(try await store.read("tab") == [:])
      let first = try await store.claim()
      #expect(first.values == [:])
      #expect(try await store.set(["a": [1], "b": [2], "c": [3]], as: first.owner) == .init())
      try await store.set(["a": [4], "b": nil, "absent": nil], as: first.owner)
      #expect(try await other.read("tab") == ["a": [4], "c": [3]])
      #expect(try await store.set([:], as: first.owner) == .init(), "A read is no claim.")
      #expect(try await other.claim().values == ["a": [4], "c": [3]])
      #expect(try await other.read("another tab") == [:])
    }
  }

  @Test(arguments: Kind.allCases) func anyNameAndAnyBytesFit(_ kind: Kind) async throws {
    try await withStores(kind) { store, other in
      let key = "tab '\0 🧵"
      let values: [String: [UInt8]] = [
        "": [], "owner": [0], "a\0b": Array(0...255), "a\0c": [0xFF], "\u{301}%s\r\n": [1],
        "large": Array(repeating: 7, count: 1 << 20),
      ]
      let owner = try await store.claim(key, lifetime: .seconds(Int64.max)).owner
      try await store.set(values, in: key, as: owner)
      #expect(try await other.claim(key).values == values)
    }
  }

  @Test(arguments: Kind.allCases) func aClaimFencesOutTheOldOwner(_ kind: Kind) async throws {
    try await withStores(kind) { store, other in
      let (old, bystander) = (try await store.claim().owner, try await store.claim("two").owner)
      let new = try await other.claim().owner
      #expect(new > old)
      try await other.set(["a": [2]], as: new)
      let outcome = try await store.write([
        RecordChange(key: "tab", owner: old, values: ["a": nil, "b": [1]], lifetime: .zero),
        RecordChange(key: "two", owner: bystander, values: ["a": [3]], lifetime: .seconds(60)),
      ])
      #expect(outcome == WriteOutcome(refused: ["tab"]))
      #expect(try await store.read("tab") == ["a": [2]])
      #expect(try await store.read("two") == ["a": [3]])
    }
  }

  @Test(arguments: Kind.allCases) func aClaimAfterExpiryFencesToo(_ kind: Kind) async throws {
    try await withStores(kind) { store, other in
      let old = try await store.claim().owner
      try await expire(store, as: old)
      surroundings.advance(by: .seconds(3600))
      let new = try await other.claim()
      #expect(new.values == [:])
      #expect(try await store.set(["a": [1]], as: old) == WriteOutcome(refused: ["tab"]))
      #expect(try await other.set(["a": [2]], as: new.owner) == .init())
    }
  }

  @Test(arguments: Kind.allCases) func theLastOwnerGetsALostRecordBack(_ kind: Kind) async throws {
    try await withStores(kind) { store, other in
      let (old, new) = (try await store.claim().owner, try await other.claim().owner)
      try await expire(other, as: new)
      #expect(try await store.set(["a": [1]], as: old) == WriteOutcome(incomplete: ["tab"]))
      #expect(try await other.set(["b": [2]], as: new) == WriteOutcome(incomplete: ["tab"]))
      #expect(try await store.set(["a": [1]], as: old) == WriteOutcome(refused: ["tab"]))
      #expect(try await other.set(["c": [3]], as: new) == .init())
      #expect(try await store.read("tab") == ["b": [2], "c": [3]])
    }
  }

  @Test(arguments: Kind.allCases) func anyoneWritesAnUnownedRecord(_ kind: Kind) async throws {
    try await withStores(kind) { store, other in
      try await expire(store, as: nil)
      #expect(try await store.set(["a": [1]], as: nil) == .init())
      #expect(try await other.set(["b": [2]], as: nil) == .init())
      #expect(try await store.read("tab") == ["a": [1], "b": [2]])
    }
  }

  @Test(arguments: Kind.allCases) func ofClaimsAtOnceOneWins(_ kind: Kind) async throws {
    try await withStores(kind) { store, other in
      let owners = try await withThrowingTaskGroup(of: Int.self) { group in
        for turn in 0..<20 {
          group.addTask { try await (turn.isMultiple(of: 2) ? store : other).claim().owner }
        }
        return try await group.reduce(into: [Int]()) { $0.append($1) }
      }
      #expect(Set(owners).count == 20)
      for owner in owners {
        #expect(try await store.set([:], as: owner).refused.isEmpty == (owner == owners.max()))
      }
    }
  }

  @Test func memoryIsBoundedAndExpiryMakesRoom() async throws {
    let store = MemorySessionStore(clock: surroundings.clock, capacity: 3000)
    let value = [UInt8](repeating: 1, count: 2000)
    try await store.set(["a": value], as: nil)
    await #expect(throws: BackEndError.self) {
      try await store.set(["a": value], in: "two", as: nil)
    }
    surroundings.advance(by: .seconds(600))
    try await store.set(["a": value], in: "two", as: nil)
    #expect(await store.read("two") == ["a": value])
  }
}
