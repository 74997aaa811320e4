import Foundation
import Testing
import WeftTesting

@Suite struct SelectionTests {
  struct Item: Identifiable, Codable {
    let id: Int
    var name = ""
    var parts: [Item]?
  }

  private struct Rows: View {
    var isTable = false
    var count = 5
    @State var selection: Set<Int> = []
    @State var opened = ""

    var body: some View {
      let items = (0..<count).map { Item(id: $0) }
      Group {
        if isTable {
          Table(items, selection: $selection) { TableColumn("Name") { Text("Row \($0.id)") } }
            .lazy()
        } else {
          List(items, selection: $selection) { item in
            Text("Row \(item.id)")
            Button("Poke \(item.id)") {}
          }
        }
      }
      .contextMenu(forSelectionType: Int.self) { ids in
        Button("Open") { opened = "\(ids.sorted())" }
      } primaryAction: {
        opened = "\($0.sorted())!"
      }
      output { selection.count > 5 ? "\(selection.count) rows" : "\(selection.sorted()) \(opened)" }
    }
  }

  @Test func aMenuLeavesOutSelectedRecordsThatTheListNoLongerHas() async throws {
    let page = try await TestPage { Rows(selection: [1, 3, 9]) }
    try await page.rightClick(.text("Row 3"))
    try await page.click(menuItem: "Open")
    #expect(try page.output == "[1, 3, 9] [1, 3]")
  }

  @Test(arguments: [false, true]) func clicksAndKeysSelect(isTable: Bool) async throws {
    let page = try await TestPage { Rows(isTable: isTable) }
    try await page.click(.text("Row 3"))
    try await page.click(.text("Row 1"), modifiers: .shift)
    try await page.click(.text("Row 2"), modifiers: .command)
    try await page.restart()
    #expect(try page.output == "[1, 3]")
    #expect(try page.findAll("[aria-selected=true]").count == 2)

    try await page.rightClick(.text("Row 3"))
    try await page.click(menuItem: "Open")
    #expect(try page.output == "[1, 3] [1, 3]")
    try await page.click(.text("Row 0"))
    try await page.press(.downArrow, modifiers: .shift)
    try await page.press(.enter)
    #expect(try page.output == "[0, 1] [0, 1]!")
    try await page.press(.escape)
    #expect(try page.output.hasPrefix("[] "))
  }

  @Test func aControlInARowKeepsItsClick() async throws {
    let page = try await TestPage { Rows() }
    try await page.click(button: "Poke 2")
    #expect(try page.output == "[]")
  }

  @Test func aRangeAndAllReachRowsThatAreNotMounted() async throws {
    let page = try await TestPage { Rows(isTable: true, count: 10_000) }
    try await page.click(.text("Row 1"))
    try await page.scroll("table", toRow: 5000)
    try await page.click(.text("Row 5000"), modifiers: .shift)
    #expect(try page.output == "5000 rows")
    #expect(try page.find(.label("Select all"))["aria-checked"] == "mixed")
    try await page.click(.label("Select all"))
    #expect(try page.output == "10000 rows")
  }

  @Test func aDisabledListTakesNoSelection() async throws {
    let page = try await TestPage { Rows().disabled(true) }
    try await page.click(.text("Row 1"))
    #expect(try page.output == "[]")
  }

  private struct Tree: View {
    @State var selection: Int?

    var body: some View {
      List(selection: $selection) {
        Text("All").tag(0).badge(3)
        Section("Folders") {
          OutlineGroup(
            [Item(id: 1, name: "Wool", parts: [Item(id: 2, name: "Merino")])], children: \.parts
          ) { Text($0.name) }
        }
        DisclosureGroup("More") { Text("Bin").tag(9) }
      }
      DisclosureGroup("Help") { Text("Pick one") }
      output { "\(selection ?? -1)" }
    }
  }

  @Test func tagsSectionsAndOutlinesMakeOneSelectionAndStayOpen() async throws {
    let page = try await TestPage { Tree() }
    try await page.click(.text("All"))
    #expect(
      try page.output == "0" && !page.text.contains("Merino") && !page.text.contains("Pick one"))
    for key in [KeyboardKey.downArrow, .rightArrow, .downArrow] { try await page.press(key) }
    #expect(try page.output == "2")
    try await page.click(.text("More"))
    try await page.click(button: "Help")
    try await page.restart()
    try await page.click(.text("Bin"))
    #expect(
      try page.output == "9" && page.text.contains("Merino") && page.text.contains("Pick one"))
  }

  @Test func aLazyListKeepsTheHeaderOfItsFirstSection() async throws {
    let page = try await TestPage {
      ScrollViewReader { proxy in
        List {
          ForEach(0..<3) { part in
            Section("Part \(part)") { ForEach(part * 500..<part * 500 + 500) { Text("Row \($0)") } }
          }
        }
        .lazy()
        Button("Go") { proxy.scrollTo(800) }
      }
    }
    try await page.click(button: "Go")
    #expect(try page.texts(".weft-section-header") == ["Part 1"])
    #expect(page.text.contains("Row 800") && !page.text.contains("Row 700"))
  }

  private struct Steps: View {
    @State var steps = ["a", "b", "c", "d"]
    @State var selection: Set<String> = []

    var body: some View {
      List(selection: $selection) {
        ForEach(steps, id: \.self) { Text($0) }.onDelete(perform: delete).onMove {
          steps.move(fromOffsets: $0, toOffset: $1)
        }
      }
      output { steps.joined() }
    }

    private func delete(at offsets: IndexSet) { steps.remove(atOffsets: offsets) }
  }

  @Test func rowsMoveAndGo() async throws {
    let page = try await TestPage { Steps() }
    try await page.drag(.text("a"), to: .text("c"))
    try await page.press(
      .upArrow, in: .css(".weft-handle").within(.css(".weft-row", containing: "d")))
    #expect(try page.output == "bcda")
    try await page.click(.text("b"))
    try await page.click(.text("d"), modifiers: .control)
    try await page.press(.delete)
    try await page.click(.label("Delete").within(.css(".weft-row", containing: "a")))
    #expect(try page.output == "c")
  }

  private struct Sorted: View {
    @State var order = [KeyPathComparator(\Item.id)]

    var body: some View {
      let items = ["Zebra", "éclair", "apple"].enumerated().map { Item(id: $0, name: $1) }
      Table(items.sorted(using: order), sortOrder: $order) { TableColumn("Name", value: \.name) }
    }
  }

  @Test func aComparatorSortsAsPeopleDoAndIsSaved() async throws {
    let page = try await TestPage { Sorted() }
    for _ in 1...2 { try await page.click(button: "Name") }
    try await page.restart()
    #expect(try page.texts("td") == ["Zebra", "éclair", "apple"])
    #expect(try page.find("th")["aria-sort"] == "descending")
    try await page.click(button: "Name")
    #expect(try page.texts("td") == ["apple", "éclair", "Zebra"])
  }
}
