import Testing
import WeftTesting

private struct Person: Identifiable {
  let id: String
  let age: Int
}

private struct People: View {
  @State var order: [ColumnSort<Person>] = []
  let people = [Person(id: "bo", age: 30), Person(id: "Cy", age: 9), Person(id: "Al", age: 30)]

  var body: some View {
    Table(people.sorted(using: order), sortOrder: $order) {
      TableColumn("Name", value: \.id)
      TableColumn("Age", value: \.age)
      TableColumn("Note") { _ in EmptyView() }
    }
  }
}

@Suite struct ListTests {
  @Test func eachOutermostViewIsARow() async throws {
    struct Two: View {
      var body: some View {
        Text("b")
        button { "c" }
      }
    }
    let page = try await TestPage {
      List {
        "a"
        Two()
        ForEach(0..<500) { number in div { Text("\(number)") } }
      }
    }
    let rows = try page.findAll("[role=list] > [role=listitem]")
    #expect(rows.map(\.text) == ["a", "b", "c"] + (0..<500).map { "\($0)" })
    #expect(try page.find(.role("button", name: "c"))["role"] == nil)
    #expect(try page.find("[role=list]")["tabindex"] == "0")
  }

  @Test func aSectionIsAListOnlyInAList() async throws {
    let fruit = Section("Fruit") {
      Text("Fig")
      Text("Plum")
    } footer: {
      Text("Ripe")
    }
    let page = try await TestPage {
      div(.id("in")) { List { fruit }.listStyle(.insetGrouped) }
      div(.id("out")) { fruit }
    }
    let rows = try page.findAll(".weft-list-inset-grouped section > [role=list] > [role=listitem]")
    #expect(rows.map(\.text) == ["Fig", "Plum"])
    #expect(try page.find("#in .weft-section-header").text == "Fruit")
    #expect(try page.find("#out .weft-section-footer").text == "Ripe")
    #expect(try page.findAll("#out [role]").isEmpty)
  }

  @Test func headersSortAndEarlierOrdersBreakTies() async throws {
    let page = try await TestPage { People() }
    func names() throws -> [String] {
      try page.findAll("tbody tr").map { String($0.text.prefix(2)) }
    }
    func sorts() throws -> [String?] { try page.findAll("th").map { $0["aria-sort"] } }
    #expect(try page.findAll("th button").count == 2)

    try await page.click(button: "Name")
    #expect(try names() == ["Al", "bo", "Cy"])
    try await page.click(button: "Name")
    #expect(try sorts() == ["descending", nil, nil])
    try await page.press(.enter, in: .role("button", name: "Age"))
    #expect(try names() == ["Cy", "bo", "Al"])
    #expect(try sorts() == [nil, "ascending", nil])
  }

  @Test func aStaticRenderHasEveryRowOfALazyList() throws {
    let html = try List(0..<300) { Text("Row \($0)") }.lazy().renderHTML()
    #expect(html.contains("Row 299"))
    #expect(!html.contains("data-weft"))
  }

  @Test func aStaticViewIsRenderedOnceAndItsHandlersAndStateLiveOn() async throws {
    struct Inner: View {
      @State var count = 0
      var body: some View { button(.id("inner")) { "\(count)" }.on(.click) { count += 1 } }
    }
    struct Outer: View {
      let work: Work
      @State var count = 0

      var body: some View {
        div(.id("static")) {
          ForEach(0..<3, id: work.key) { _ in work.row("\(count)") }
          button(.id("outer")) { "+" }.on(.click) { count += 1 }
        }
        .static()
        Inner().static().attributes(.title("\(count)"))
      }
    }
    let work = Work()
    let page = try await TestPage { Outer(work: work) }
    _ = work.take()
    try await page.click("#outer")
    try await page.click("#inner")
    #expect(work.take() == [0, 0])
    #expect(try page.find("#static").text.hasPrefix("000"))
    #expect(try page.find("#inner").text == "1")
    #expect(try page.find("#inner")["title"] == "1")
  }
}
