import Foundation
import Testing
import Weft
import WeftCrypto

struct SealingTests {
  /// Shows a test what the store behind the seal is given.
  private final class WatchedStore: SessionStore {
    let memory = MemorySessionStore()
    let changes = Locked<[RecordChange]>([])

    func claim(_ key: String, lifetime: Duration) async throws -> StoredRecord {
      try await memory.claim(key, lifetime: lifetime)
    }

    func read(_ key: String) async -> [String: [UInt8]] { await memory.read(key) }

    func write(_ changes: [RecordChange]) async throws -> WriteOutcome {
      self.changes.withLock { $0 += changes }
      return try await memory.write(changes)
    }
  }

  private let surroundings = Surroundings()
  private let watched = WatchedStore()

  private func sealed(secret: String = "secret") -> SealedSessionStore {
    SealedSessionStore(watched, secret: secret, log: surroundings.makeLog())
  }

  /// Test case 14 of the GCM specification: a key, a nonce and a block of zeros.
  @Test func opensAKnownValue() {
    let zeros = { [UInt8](repeating: 0, count: $0) }
    let words: [UInt64] = [
      0xcea7_403d_4d60_6b6e, 0x074e_c5d3_baf3_9d18, 0xd0d1_c8a7_9999_6bf0, 0x265b_98b5_d48a_b919,
    ]
    let known = zeros(12) + words.flatMap { withUnsafeBytes(of: $0.bigEndian, Array.init) }
    let key = SecretKey(bytes: zeros(32))
    #expect(key.open(known, context: "") == zeros(16))
    #expect(key.open(known, context: "another") == nil)
    #expect(key.open(zeros(27), context: "") == nil)
  }

  @Test func theStoreSeesNoKeyNameOrValue() async throws {
    for _ in 0..<2 {
      try await sealed().set(["address": Array("12 Loom Lane".utf8)], in: "ann's tab", as: nil)
    }
    let changes = watched.changes.withLock { $0 }
    let values = changes.flatMap(\.values.values).map { String(decoding: $0 ?? [], as: UTF8.self) }
    let seen = (changes.map(\.key) + changes.flatMap(\.values.keys) + values).joined()
    for text in ["ann's tab", "address", "Loom Lane"] { #expect(!seen.contains(text)) }
    #expect(Set(values).count == 2, "Equal values must not look equal.")
    #expect(try await sealed(secret: "another").read("ann's tab") == [:])
  }

  @Test func aChangedOrMovedValueIsSkippedAndLoggedOnceAMinute() async throws {
    let store = sealed()
    for (key, name) in [("tab", "a"), ("tab", "b"), ("two", "a")] {
      try await store.set([name: [1]], in: key, as: nil)
    }
    try await store.set(["kept": [2]], as: nil)
    let changes = watched.changes.withLock { $0 }
    let name = try #require(changes[0].values.keys.first)
    let values = changes.flatMap(\.values.values).compactMap { $0 }
    var flipped = values[0]
    flipped[12] ^= 1

    for wrong in [flipped, values[1], values[2], []] {
      try await watched.set([name: wrong], in: changes[0].key, as: nil)
      #expect(try await store.read("tab") == ["b": [1], "kept": [2]])
    }
    #expect(surroundings.lines == ["warning: A saved value is corrupt, and was skipped."])
    surroundings.advance(by: .seconds(60))
    _ = try await store.claim()
    #expect(surroundings.lines.count == 2)
  }
}
