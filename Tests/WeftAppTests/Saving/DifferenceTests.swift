import Observation
import RandomTrees
import Testing

@testable import TestSupport
@testable import WeftTesting

@Suite struct DifferenceTests {
  struct Row: Codable, Equatable {
    var label: String
    var marks: [Int] = []
  }

  struct Sheet: Codable, Equatable {
    var rows = (0..<1000).map { Row(label: "row \($0)") }
    var index: [String: Int] = [:]
    var text = ""
    var selection: Int?

    mutating func change(using random: inout SeededGenerator) {
      let number = random.below(1000)
      let place = random.below(rows.count + 1)
      switch random.below(11) {
      case 0: selection = number < 200 ? nil : number
      case 1: rows.insert(Row(label: "new \(number)"), at: place)
      case 2: rows.removeSubrange(place..<min(place + number % 40, rows.count))
      case 3 where place < rows.count: rows[place].label = number < 500 ? "é" : "e\u{301}"
      case 4 where place < rows.count: rows[place].marks += 0..<number % 12
      case 5: rows.shuffle(using: &random)
      case 6: for key in 0..<number % 20 { index["k\(key)"] = number < 300 ? nil : number }
      case 7: text += String(repeating: "word ", count: number % 90)
      case 8: text = String(text.dropFirst(number))
      case 9: rows = rows.dropFirst(2) + [Row(label: "last \(number)")]
      default: rows = (0..<number % 60).map { Row(label: "fresh \($0)") }
      }
    }

    /// It differs for texts that `==` takes for equal.
    var summary: String {
      "\(rows.map { "\($0.label)\($0.marks)" }) \(index.sorted { $0.key < $1.key }) \(text) \(selection ?? -1)"
        .digest
    }
  }

  @Observable final class Model {
    var sheet = Sheet()
  }

  struct Editor: View {
    let change: (inout Sheet) -> Void
    @State private var sheet = Sheet()
    @State private var model = Model()
    @AppStorage("sheet") private var stored = Sheet()

    var body: some View {
      p { "\(sheet.summary) \(model.sheet.summary) \(stored.summary)" }
      button { "State" }.on(.click) { change(&sheet) }
      button { "Object" }.on(.click) { change(&model.sheet) }
      button { "Storage" }.on(.click) { change(&stored) }
    }
  }

  let store = ProbedStore()

  private func page(change: @escaping (inout Sheet) -> Void) async throws -> TestPage {
    try await TestPage(
      environment: { $0.sessionStore = store }, content: { Editor(change: change) })
  }

  @Test(arguments: 0..<3) func everyRestoreHasTheLatestValue(seed: Int) async throws {
    var random = SeededGenerator(seed: seed)
    let page = try await page { $0.change(using: &random) }
    for step in 1...45 {
      try await page.click(button: ["State", "Object", "Storage"][step % 3])
      try await page.passSavingTime()
      guard step.isMultiple(of: 15) else { continue }
      let before = page.text
      try await page.restart()
      #expect(page.text == before && !page.wasToldOfLoss)
    }
  }

  @Test(arguments: ["State", "Object"]) func aSelectWritesLittle(button: String) async throws {
    let page = try await page { $0.selection = ($0.selection ?? 0) + 1 }
    for step in 0..<5 {
      let before = store.history.utf8.count
      try await page.click(button: button)
      try await page.passSavingTime()
      #expect((step == 0 ? 20_000...200_000 : 1...250).contains(store.history.utf8.count - before))
    }
  }

  @Test(arguments: ["tail:", "part:0:", "part:1:"]) func aValueThatLacksAPieceIsNotRestored(
    piece: String
  ) async throws {
    let page = try await page { $0.text += String(repeating: "x", count: 300) }
    let fresh = page.text
    for _ in 0..<3 {
      try await page.click(button: "State")
      try await page.passSavingTime()
    }
    try await page.restart {
      let name = try #require(
        await store.names.first { $0.hasPrefix(piece) && $0.hasSuffix(".sheet") })
      _ = try await store.inner.write([
        .init(key: store.key, owner: nil, values: [name: nil], lifetime: .seconds(60))
      ])
    }
    #expect(page.text == fresh && page.wasToldOfLoss)
  }

  @Test func aStoreThatHasLostTheRecordGetsTheWholeValueAgain() async throws {
    let page = try await page { $0.selection = ($0.selection ?? 0) + 1 }
    for step in 0..<3 {
      if step == 2 { store.forgetEverything() }
      try await page.click(button: "State")
      try await page.passSavingTime()
    }
    try await page.passSavingTime()
    let before = page.text
    try await page.restart()
    #expect(page.text == before && !page.wasToldOfLoss)
  }
}
