import Foundation
import Testing
import Weft

@testable import WeftSQLite

struct SQLiteTests {
  private let surroundings = Surroundings()
  private let folder: TemporaryFolder
  private var path: String { folder.path + "/db" }

  init() throws { folder = try TemporaryFolder() }

  private func makeStore() -> SQLiteSessionStore {
    SQLiteSessionStore(path: path, clock: surroundings.clock, log: surroundings.makeLog())
  }

  private func count(_ table: String) throws -> [Int] {
    try Database(path: path).query("SELECT count(*) FROM \(table)") { $0.integer(0) }
  }

  @Test func onlyItsUserCanReadTheFiles() async throws {
    let store = makeStore()
    try await store.set(["a": [1]], as: nil)
    for suffix in ["", "-wal", "-shm"] {
      let attributes = try FileManager.default.attributesOfItem(atPath: path + suffix)
      #expect(attributes[.posixPermissions] as? Int == 0o600)
    }
    #expect(try await store.read("tab") == ["a": [1]])
  }

  @Test func expiredRecordsAreSweptAway() async throws {
    let store = makeStore()
    _ = try await store.write(
      (0..<700).map {
        RecordChange(key: "\($0)", owner: nil, values: ["a": [1]], lifetime: .seconds(90))
      })
    surroundings.advance(by: .seconds(90))
    try await store.set(["a": [1]], as: nil)
    #expect(try count("records") == [201])
    try await store.set(["a": [2]], as: nil)
    #expect(try count("records") + count("cells") == [1, 1])
  }

  @Test func aLaterFormatIsRefusedAndLeftAlone() async throws {
    try Database(path: path).execute("PRAGMA user_version = 2")
    let before = FileManager.default.contents(atPath: path)
    let error = await #expect(throws: BackEndError.self) { try await makeStore().check() }
    #expect(error?.description.contains("has format 2, from a later version") == true)
    #expect(FileManager.default.contents(atPath: path) == before)
  }

  /// From the first byte it is no database at all; from the second page it fails only in use.
  @Test(arguments: [0, 4096]) func aCorruptFileIsMovedAsideWhole(from offset: Int) async throws {
    let first = makeStore()
    let owner = try await first.claim().owner
    await first.close()
    var bytes = try #require(FileManager.default.contents(atPath: path))
    bytes.replaceSubrange(offset..., with: Data(repeating: 0x55, count: bytes.count - offset))
    try bytes.write(to: URL(filePath: path))

    let store = makeStore()
    #expect(try await store.set(["a": [1]], as: owner) == WriteOutcome(incomplete: ["tab"]))
    #expect(try await store.claim().values == ["a": [1]])
    #expect(try await store.set(["a": [2]], as: owner) == WriteOutcome(refused: ["tab"]))
    let aside = try #require(surroundings.lines.first?.firstMatch(of: /It is now (\S+),/)?.1)
    #expect(FileManager.default.contents(atPath: String(aside)) == bytes)
  }

  @Test func whatCanBeReadOfADamagedFileIsKept() async throws {
    let first = makeStore()
    for index in 0..<200 {
      try await first.set(
        ["a": Array(repeating: UInt8(index), count: 900)], in: "\(index)", as: nil)
    }
    await first.close()
    var bytes = try #require(FileManager.default.contents(atPath: path))
    // This is the byte that says what kind of page it is.
    bytes[bytes.count / 4096 / 2 * 4096] = 0x55
    try bytes.write(to: URL(filePath: path))

    let store = makeStore()
    try await store.check()
    var kept = 0
    for index in 0..<200 {
      guard let value = try await store.read("\(index)")["a"] else { continue }
      #expect(value == Array(repeating: UInt8(index), count: 900))
      kept += 1
    }
    #expect((190..<200).contains(kept))
    #expect(try await store.read(LossRecord.key).count == 1)
  }

  @Test func aCleanStopLeavesEverythingInTheMainFile() async throws {
    let store = makeStore()
    try await store.set(["a": [1]], as: nil)
    await store.close()
    try FileManager.default.copyItem(atPath: path, toPath: path + "2")
    let copy = SQLiteSessionStore(path: path + "2", clock: surroundings.clock, log: Log { _ in })
    #expect(try await copy.read("tab") == ["a": [1]])
  }

  #if os(Linux)
    @Test func aLargeValueIsNotReadForOtherRecords() async throws {
      func bytesRead() throws -> Int {
        let counters = try String(contentsOfFile: "/proc/self/io", encoding: .utf8)
        return try #require(counters.firstMatch(of: /rchar: (\d+)/).flatMap { Int($0.1) })
      }
      let store = makeStore()
      try await store.set(["a": Array(repeating: 1, count: 24 << 20)], in: "large", as: nil)
      await store.close()
      let before = try bytesRead()
      for index in 0..<120 { try await store.set(["a": [2]], in: "k\(index)", as: nil) }
      #expect(try bytesRead() - before < 1 << 20)
    }
  #endif

  @Test func aFullFileKeepsWhatItHasAndTakesWhatFits() throws {
    let tables = try RecordTables(path: path)
    func write(_ value: [UInt8]) throws {
      var outcome = WriteOutcome()
      let change = RecordChange(key: "tab", owner: nil, values: ["a": value], lifetime: .seconds(9))
      try tables.database.transaction { try tables.apply(change, now: 0, noting: &outcome) }
    }
    try write([1])
    try tables.database.execute("PRAGMA max_page_count = 1")
    let failure = #expect(throws: Database.Failure.self) {
      try write(Array(repeating: 2, count: 1 << 16))
    }
    #expect(failure?.description.contains("disk is full") == true && failure?.isCorruption == false)
    #expect(try tables.values(of: "tab", now: 0) == ["a": [1]])
    try write([3])
    #expect(try tables.values(of: "tab", now: 0) == ["a": [3]])
  }

  @Test func aBatchThatFailsLeavesNothingAndTheNextOneWorks() async throws {
    let store = makeStore()
    try await store.set(["a": [1]], as: nil)
    try Database(path: path).execute(
      """
      CREATE TRIGGER full BEFORE INSERT ON cells WHEN new.name = 'large'
      BEGIN SELECT raise(FAIL, 'disk is full'); END
      """)
    await #expect(throws: Database.Failure.self) {
      try await store.write([
        RecordChange(key: "tab", owner: nil, values: ["a": [2]], lifetime: .seconds(9)),
        RecordChange(key: "two", owner: nil, values: ["large": [2]], lifetime: .seconds(9)),
      ])
    }
    try await store.set(["b": [3]], as: nil)
    #expect(try await store.read("tab") == ["a": [1], "b": [3]])
  }
}
