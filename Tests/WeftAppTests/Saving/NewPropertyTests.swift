import Foundation
import Testing
import WeftTesting

@testable import WeftApp

private protocol Chore: Codable, Sendable {
  init(title: String)
}

private struct OldChore: Chore {
  var title: String
}

private struct NewChore: Chore {
  var title: String
  var isUrgent = true

  init(title: String) { self.title = title }
}

private struct NamedChore: Chore {
  var title: String
  var id = UUID()

  init(title: String) { self.title = title }
}

private struct Chores<Item: Chore> {
  struct Board: View {
    @State var mounted: [Item] = []
    @SceneStorage("scene") var scene: [Item] = []
    @AppStorage("browser") var browser: [Item] = []

    var body: some View {
      button { "Add" }.on(.click) {
        mounted.append(Item(title: "a"))
        scene.append(Item(title: "b"))
        browser.append(Item(title: "c"))
      }
      p { (mounted + scene + browser).map { "\($0)" }.joined(separator: " ") }
    }
  }

  struct Site: App {
    var routes: some Routes { Page("/") { Board() } }
  }
}

private func restore<Value: Codable>(_ json: String, over initial: Value) throws
  -> (value: Value, isWhole: Bool, emptied: Set<String>)
{
  try SavedValue(json: Array(json.utf8)).decoded(over: initial)
}

@Suite struct NewPropertyTests {
  @Test func anIDThatWasMadeUpIsTheSameAtTheNextLoad() async throws {
    let page = try await TestPage(Chores<OldChore>.Site(), at: "/")
    try await page.click(button: "Add")
    try await page.restart(into: Chores<NamedChore>.Site())
    let stored = try #require(page.text.firstMatch(of: /"c", id: [-0-9A-F]+/)).0
    try await page.visit("/")
    #expect(page.text.contains(stored))
  }

  struct Note: Codable, Hashable {
    var text: String
    var stars = 5
  }

  @Test func listsOutlastADeployWhereverTheyAreKept() async throws {
    let page = try await TestPage(Chores<OldChore>.Site(), at: "/")
    try await page.click(button: "Add")
    try await page.restart(into: Chores<NewChore>.Site())
    let expected = ["a", "b", "c"].map { "NewChore(title: \"\($0)\", isUrgent: false)" }
    #expect(try page.find("p").text == expected.joined(separator: " "))
    let log = page.savingProblems.map(\.description)
    #expect(log.count == 2, "One for the cell, and one for the stored type.")
    #expect(log.allSatisfy { $0.contains("NewChore.isUrgent") && $0.contains("decodeIfPresent") })
  }

  @Test func everyKindOfContainerKeepsItsValues() throws {
    enum Slot: Codable, Equatable {
      case free
      case taken(Note, by: String)
    }
    struct Model: Codable, Equatable {
      var list = [Note(text: "sample", stars: 3)]
      var set: Set<Note> = []
      var byName = ["known": Note(text: "", stars: 4)]
      var draft: Note?
      var slot = Slot.free
    }
    let note = #"{"text":"a"}"#
    let found = try restore(
      """
      {"list":[\(note)],"set":[\(note),{"text":"b"}],"byName":{"known":\(note),"other":\(note)},
       "draft":\(note),"slot":{"taken":{"_0":\(note)}}}
      """, over: Model())
    let kept = Note(text: "a", stars: 0)
    #expect(
      found.value
        == Model(
          list: [kept], set: [kept, Note(text: "b", stars: 0)],
          byName: ["known": Note(text: "a", stars: 4), "other": kept], draft: kept,
          slot: .taken(kept, by: "")))
    #expect(found.isWhole && found.emptied == ["Note.stars", "Slot.by"])
  }

  @Test func eachTypeHasItsEmptyValue() throws {
    enum Level: String, Codable { case low, high }
    enum Shape: Codable, Equatable {
      case line(length: Double)
      case dot
    }
    struct Row: Codable, Equatable {
      var text = "kept"
      var (flag, small, price, bytes) = (false, UInt8(0), Decimal(0), Data())
      var (tags, counts, label) = ([String](), [String: Int](), String?.none)
      var (level, shape, wait) = (Level.low, Shape.line(length: 0), Duration.zero)
      var (date, note) = (Date(timeIntervalSince1970: 0), Note(text: "", stars: 0))
    }
    #expect(try restore(#"[{"text":"kept"}]"#, over: [Row]()).value == [Row()])
  }

  @Test func noTwoElementsGetOneIdentity() throws {
    struct Row<ID: Codable & Hashable>: Codable {
      var text: String
      var id: ID
      var token: UUID
    }
    struct Wrapped: Codable, Hashable { var number: Int }
    func distinct<ID: Codable & Hashable>(_: ID.Type) throws -> [Int] {
      let (rows, _, _) = try restore(#"[{"text":"a"},{"text":"a"}]"#, over: [] as [Row<ID>])
      return [Set(rows.map(\.id)).count, Set(rows.map(\.token)).count]
    }
    #expect(try distinct(Int.self) + distinct(String.self) == [2, 2, 2, 2])
    #expect(try distinct(UUID.self) + distinct(Wrapped.self) == [2, 2, 2, 2])
    #expect(try distinct(Bool.self) == [0, 0])
  }

  @Test func aTypesOwnDecodingGoesFirstAtAnyDepth() throws {
    struct Careful: Codable {
      var size: Int

      init(from decoder: any Decoder) throws {
        size =
          (try? decoder.container(keyedBy: CodingKeys.self).decode(Int.self, forKey: .size)) ?? 7
      }
    }
    struct Row: Codable {
      var careful: Careful
      var count: Int
    }
    let found = try restore(#"[{"careful":{}}]"#, over: [Row]())
    #expect(found.value.map(\.careful.size) == [7] && found.emptied == ["Row.count"])
  }

  @Test func aPropertyOfAnotherTypeCostsOnlyItself() throws {
    let found = try restore(#"[{"text":"a","stars":"many"}]"#, over: [Note]())
    #expect(found == ([Note(text: "a", stars: 0)], false, ["Note.stars"]))
  }

  @Test func whatCannotBeMadeUpStartsAfresh() throws {
    indirect enum Endless: Codable, Equatable {
      case more(Endless)
      case end
    }
    struct Row<Extra: Codable & Equatable>: Codable, Equatable {
      var text: String
      var extra: Extra
    }
    #expect(try restore(#"[{"text":"a"}]"#, over: [Row<URL>]()) == ([], false, []))
    #expect(try restore(#"[{"text":"a"}]"#, over: [Row<Endless>]()) == ([], false, []))
    #expect(try restore(#"[{"colour":"red"}]"#, over: [Note]()) == ([], false, []))
    #expect(try restore(#"{"a":1,"private":"x"}"#, over: [String: Int]()) == ([:], false, []))
  }
}
