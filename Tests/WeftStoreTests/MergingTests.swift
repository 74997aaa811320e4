import Testing

@testable import TestSupport
@testable import WeftStore

private func value(_ json: String) throws -> SavedValue { try SavedValue(json: Array(json.utf8)) }

@Suite struct MergingTests {
  /// The base, this node's value, the other's, and the merged one or nothing for a clash.
  @Test(arguments: [
    ["[1]", "[1,2]", "[1,3]", "[1,3,2]"],
    ["[1]", "[2,1]", "[3,1]", "[2,3,1]"],
    ["[1,2]", "[1,2,3]", "[2]", "[2,3]"],
    ["[1,2]", "[2]", "[1,2,3]", "[2,3]"],
    ["[]", "[1]", "[1,2]", "[1,2]"],
    [#"{"a":1,"b":[]}"#, #"{"a":2,"b":[1]}"#, #"{"a":1,"b":[2]}"#, #"{"a":2,"b":[2,1]}"#],
    [#"{"a":1,"b":1}"#, #"{"b":1}"#, #"{"a":1,"b":1,"c":1}"#, #"{"b":1,"c":1}"#],
    [
      #"[{"id":1,"a":0},{"id":2,"a":0}]"#, #"[{"id":1,"a":1},{"id":2,"a":0},{"id":3}]"#,
      #"[{"id":4},{"id":1,"a":0},{"id":2,"a":1}]"#,
      #"[{"id":4},{"id":1,"a":1},{"id":2,"a":1},{"id":3}]"#,
    ],
    [
      #"[{"id":1,"a":0},{"id":2},{"id":3}]"#, #"[{"id":3},{"id":2},{"id":1,"a":1}]"#,
      #"[{"id":1,"a":2},{"id":3},{"id":4}]"#, #"[{"id":3},{"id":1,"a":1},{"id":4}]"#,
    ],
    ["1", "2", "3"],
    ["[0,9]", "[1,9]", "[0,5]"],
    ["[]", #"[{"id":1,"a":1}]"#, #"[{"id":1,"a":2}]"#],
    [#"{"n":0,"b":[]}"#, #"{"n":1,"b":[1]}"#, #"{"n":1,"b":[2]}"#],
    [#"{"open":{}}"#, #"{"paid":{}}"#, #"{"void":{}}"#],
  ])
  func onlyWhatHoldsForAnyTypeIsMerged(texts: [String]) throws {
    let values = try texts.map(value)
    #expect(SavedValue.merging(values[1], values[2], from: values[0]) == values.dropFirst(3).first)
  }

  @Test func aValueEqualsItselfOnceItIsReadBack() throws {
    let saved = try SavedValue(encoding: [2.0, 0.5, 1e19])
    #expect(try SavedValue(json: saved.json()) == saved)
  }

  @Test func anyTextAndNumberIsReadBack() throws {
    let saved = SavedValue.object([
      "\0\"": .array([.string("a\0\n\\\u{1F}é"), .integer(.min), .double(-1.5e-300), .null])
    ])
    #expect(try SavedValue(json: saved.json()) == saved)
  }

  @Test func anEditThatTheStoreRefusedOutlastsItsTabsAndIsWrittenInADrain() async throws {
    let store = ProbedStore()
    let records = RecordStore(store, clock: .system) { _ in }
    store.health.withLock { $0 = .failing }
    records.record("browser", lifetime: .seconds(60), onConflict: .merge, isNew: true)
      .write(.integer(7), for: "count", over: nil, initial: nil, by: store)
    await records.flush()
    store.health.withLock { $0 = .sound }
    await records.flush()
    #expect(try await store.read("browser") == ["count": [0x37]])
  }

  @Test func aWriteBuildsOnWhatItsTabHadRead() throws {
    var copy = RecordCopy()
    _ = copy.rebase(on: ["list": try value("[1]")])
    let read = copy.values["list"]
    _ = copy.rebase(on: ["list": try value("[1,2]")])
    let isMerged = copy.set(try value("[1,3]"), for: "list", over: read, initial: nil)
    #expect(try isMerged && copy.values["list"] == value("[1,2,3]"))
  }

  @Test func aWriteThatFailedAndWasStoredIsNotMergedWithItself() throws {
    var copy = RecordCopy()
    let sent = try value(#"["a"]"#)
    _ = copy.set(sent, for: "list", over: nil, initial: .array([]))
    copy.noteMaybeStored(["list": sent])
    _ = copy.set(try value(#"["b"]"#), for: "list", over: sent, initial: nil)
    _ = copy.rebase(on: ["list": sent])
    #expect(try copy.values["list"] == value(#"["b"]"#))
  }
}
