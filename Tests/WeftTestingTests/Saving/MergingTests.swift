import Testing

@testable import WeftApp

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
    let archive = StateArchive(store, sharing: nil) { _ in }
    store.health.withLock { $0 = .failing }
    await BrowserValues.of("browser", isNew: true, in: archive).set(
      StampedValue(value: .integer(7)), for: "count", over: (nil, nil),
      by: ObjectIdentifier(store))
    await archive.flush()
    store.health.withLock { $0 = .sound }
    await archive.flush()
    #expect(try await store.read(StateArchive.key("browser", "browser")) == ["count": [0x37]])
  }

  @Test func aWriteBuildsOnWhatItsTabHadRead() throws {
    var copy = BrowserCopy()
    _ = copy.take(["list": try value("[1]")])
    let read = try #require(copy.values["list"])
    _ = copy.take(["list": try value("[1,2]")])
    let new = StampedValue(value: try value("[1,3]"))
    let isMerged = copy.set(new, for: "list", over: (read.value, read.stamp))
    #expect(try isMerged && copy.values["list"]?.value == value("[1,2,3]"))
  }

  @Test func aWriteThatFailedAndWasStoredIsNotMergedWithItself() throws {
    var copy = BrowserCopy()
    let sent = StampedValue(value: try value(#"["a"]"#))
    _ = copy.set(sent, for: "list", over: (.array([]), nil))
    copy.note(.failed(SavingProblem("")), of: ["list": sent])
    _ = copy.set(.init(value: try value(#"["b"]"#)), for: "list", over: (sent.value, sent.stamp))
    _ = copy.rebase(on: .init(owner: 2, names: [], values: ["list": try value(#"["a"]"#)]))
    #expect(try copy.values["list"]?.value == value(#"["b"]"#))
  }
}
