import Weft

struct ListPages: Routes {
  var routes: some Routes {
    Page("/lists/uneven") { UnevenRows(height: 400) }
    Page("/lists/window") { UnevenRows(height: nil) }
    Page("/lists/huge") {
      List(0..<50_000_000) { Text("Row \($0)") }.lazy().frame(height: 400).attributes(.id("rows"))
    }
    Page("/lists/leftwards") { div(.attribute("dir", "rtl")) { NumberGrids() } }
    Page("/lists/recycled") { RecycledRows() }
    Page("/lists/sheets") { div { List(0..<5_000) { SheetRow(number: $0) }.lazy() } }
    Page("/lists/table") { NumberTable() }
    Page("/lists/grids") { NumberGrids() }
    Page("/lists/paged") { PagedNumbers() }
    Page("/lists/feed") { Lines() }
    Page("/lists/empty") {
      Table([Number]()) { TableColumn("Number") { Text("\($0.id)") } }
        .overlay { ContentUnavailableView("No numbers", systemImage: "note.text") }
    }
    Page("/lists/narrow") {
      List {
        ForEach(["A row with more words than fit"], id: \.self) { Text($0) }
          .onDelete { (_: [Int]) in }
          .onMove { (_: [Int], _) in }
      }
      .frame(width: 200)
    }
    Page("/lists/late") { LateRows() }
    Page("/lists/tabs") { TabbedForm() }
  }
}

private struct Number: Identifiable {
  let id: Int
}

private struct UnevenRows: View {
  let height: Double?
  @State private var numbers = Array(0..<20_000)

  var body: some View {
    div(.style("position", "fixed"), .style("right", "0"), .style("z-index", "1")) {
      button(.id("insert")) { "Insert" }.on(.click) {
        numbers.insert(contentsOf: numbers.count + 50_000..<numbers.count + 50_500, at: 0)
      }
      button(.id("remove")) { "Remove" }.on(.click) { numbers.removeFirst(700) }
    }
    List(numbers, id: \.self) { number in
      div(.id("n\(number)"), .style("height", "\(30 + number * 7 % 5 * number % 90)px")) {
        "Row \(number)"
      }
    }
    .lazy()
    .attributes(.id("rows"), .style("height", height.map { "\($0)px" }))
  }
}

private struct RecycledRows: View {
  private struct Row: View {
    let number: Int
    @State private var clicks = 0
    @Environment(\.clock) private var clock

    var body: some View {
      button(.id("b\(number)"), .class("clicked", if: clicks > 0)) { "\(number): \(clicks)" }
        .on(.click) { clicks += 1 }
      div(.id("s\(number)"), .style("overflow", "auto"), .style("height", "20px")) {
        div(.style("height", "100px"))
      }
      if number % 2 == 0 {
        input(.id("f\(number)"))
        details(.id("d\(number)")) { summary { "More" } }
      }
      if number % 7 == 0 { b(.class("acts")).on(.click, .toggleClass("acted")) }
      if number % 7 == 1 {
        b(.class("waits")).on(.click) { try await clock.sleep(for: .seconds(60)) }
      }
      if number % 5 == 0 { i { "five" }.reuseIdentifier("five") }
      if number % 5 == 1 { i { "one" }.reuseIdentifier("one") }
    }
  }

  var body: some View {
    List(0..<10_000) { Row(number: $0) }.lazy().frame(height: 400).attributes(.id("rows"))
  }
}

private struct SheetRow: View {
  let number: Int
  @State private var isEditing = false
  @State private var note = ""

  var body: some View {
    Button("Edit \(number)") { isEditing = true }
      .sheet("Edit", isPresented: $isEditing) { TextField("Note", text: $note) }
  }
}

private struct NumberTable: View {
  @State private var order = [ColumnSort(\Number.id)]

  var body: some View {
    Table((0..<5_000).map(Number.init).sorted(using: order), sortOrder: $order) {
      TableColumn("Number", value: \.id)
      TableColumn("Square") { Text("\($0.id * $0.id)") }.width(500)
    }
    .lazy().frame(height: 400).attributes(.id("rows"))
  }
}

private struct NumberGrids: View {
  var body: some View {
    div {
      ScrollView {
        LazyVGrid(columns: [GridItem(.adaptive(minimum: 100), spacing: 10)]) {
          ForEach(0..<30_000) { Text("v\($0)").frame(height: 50) }
        }
      }
      .frame(width: 480, height: 300).attributes(.id("down"))
      ScrollView(.horizontal) {
        LazyHGrid(rows: Array(repeating: GridItem(.fixed(40)), count: 3)) {
          ForEach(0..<30_000) { Text("h\($0)").frame(width: 80) }
        }
      }
      .attributes(.id("across"))
      LazyVGrid(columns: [GridItem(.fixed(100), spacing: 10), GridItem(), GridItem()]) {
        Text("a")
        Text("b")
        Text("c")
      }
      .frame(width: 520).attributes(.id("mixed"))
    }
  }
}

private struct PagedNumbers: View {
  var body: some View {
    PagedSource { (loaded: [Number]) in
      (0..<300).dropFirst(loaded.count).prefix(100).map(Number.init)
    } content: { numbers in
      List(numbers) { Text("Row \($0.id)") }.frame(height: 400).attributes(.id("rows"))
    }
  }
}

private struct Lines: View {
  @State private var lines = FeedItems(0..<100, limit: 105)

  var body: some View {
    button(.id("add")) { "Add" }.on(.click) { lines.append(lines.endIndex) }
    Feed(lines) { Text("Line \($0)") }.attributes(.id("feed"))
  }
}

private struct TabbedForm: View {
  @State private var name = ""

  var body: some View {
    Form($name) {
      TabView {
        Tab("Intro") { Text("Hello") }
        Tab("Details") { TextField("Name", text: $name.validated(.required)) }
      }
      Button("Save", role: .submit)
    } onSubmit: { _ in
    }
  }
}

private struct LateRows: View {
  @State private var count = 0

  var body: some View {
    List(0..<count, id: \.self) { Text("Row \($0)") }.lazy().frame(height: 200)
    div(.style("padding-block", "2000px")) { Button("Fill") { count = 100 } }
  }
}
