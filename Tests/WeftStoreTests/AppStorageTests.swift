import Testing
import Weft
import WeftSQLite

@testable import WeftRedis

/// Two nodes with tabs of one browser, which get no notice of each other's writes.
struct AppStorageTests {
  private final class Node: Sendable {
    let records: RecordStore
    let browser: Record

    init(_ store: any SessionStore, log: Surroundings) async {
      records = RecordStore(store, clock: .system) { log.write($0.description) }
      browser = records.record("browser", lifetime: .seconds(600), onConflict: .merge)
      await browser.refresh()
    }

    func append(_ number: Int, to name: String) throws {
      let old = browser[name]
      let list = try old?.decoded(as: [Int].self) ?? []
      browser.write(
        try SavedValue(encoding: list + [number]), for: name, over: old, initial: .array([]),
        by: self)
    }
  }

  @Test(arguments: [false, true]) func neitherOverwritesTheOther(usesRedis: Bool) async throws {
    let (folder, server, log) = (try TemporaryFolder(), try RedisServer(), Surroundings())
    defer { withExtendedLifetime((folder, server)) {} }
    if usesRedis { try await server.start() }
    func handle() throws -> any SessionStore {
      if usesRedis { return RedisSessionStore(address: try server.address(), name: "shop") }
      return SQLiteSessionStore(path: folder.path + "/db", clock: log.clock, log: log.makeLog())
    }
    let nodes = [await Node(try handle(), log: log), await Node(try handle(), log: log)]

    try await withThrowingTaskGroup(of: Void.self) { group in
      for (index, node) in nodes.enumerated() {
        group.addTask {
          for number in 0..<40 {
            try node.append(index * 100 + number, to: "shared")
            if number.isMultiple(of: 3) { await node.records.flush() }
          }
          try node.append(index, to: "own \(index)")
        }
      }
      try await group.waitForAll()
    }

    let (store, key) = (try handle(), "browser")
    try await eventually { try await store.read(key).count == 3 }
    let lists = try await store.read(key).mapValues {
      try SavedValue(json: $0).decoded(as: [Int].self)
    }
    #expect(lists["own 0"] == [0] && lists["own 1"] == [1])
    #expect(lists["shared"]?.filter { $0 < 100 } == Array(0..<40))
    #expect(lists["shared"]?.filter { $0 >= 100 } == Array(100..<140))
    #expect(!log.lines.contains { $0.contains("@AppStorage") })
  }
}
