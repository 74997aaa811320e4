import Testing

@testable import WeftApp

@Suite struct RotationTests {
  private let memory = MemorySessionStore()
  private let lifetime = Duration.seconds(600)

  private var rotating: RotatingSessionStore {
    RotatingSessionStore(
      current: sealed("current"), earlier: [sealed("unused"), sealed("earlier")])
  }

  private func sealed(_ secret: String) -> SealedSessionStore {
    SealedSessionStore(memory, secret: secret, log: Log { Issue.record("\($0)") })
  }

  @discardableResult
  private func write(
    _ values: [String: [UInt8]?], as owner: Int? = nil, to store: some SessionStore
  ) async throws -> WriteOutcome {
    try await store.write([RecordChange(key: "a", owner: owner, values: values, lifetime: lifetime)]
    )
  }

  @Test func aClaimMovesATabsRecordAndShutsOutItsOldOwner() async throws {
    let old = try await sealed("earlier").claim("a", lifetime: lifetime)
    try await write(["count": [1]], as: old.owner, to: sealed("earlier"))
    #expect(try await rotating.claim("a", lifetime: lifetime).values == ["count": [1]])
    #expect(try await sealed("current").read("a") == ["count": [1]])
    #expect(try await write(["count": [2]], as: old.owner, to: sealed("earlier")).refused == ["a"])
  }

  @Test func aWriteMovesABrowsersRecordAndRemovalsLast() async throws {
    try await write(["theme": [1], "name": [2]], to: sealed("earlier"))
    #expect(try await rotating.read("a") == ["theme": [1], "name": [2]])
    try await write(["theme": [3]], to: rotating)
    #expect(try await sealed("current").read("a") == ["theme": [3], "name": [2]])
    try await write(["theme": nil, "name": nil], to: rotating)
    #expect(try await rotating.read("a") == [:])
  }
}
