import Observation
import RandomTrees
import Testing
import WeftTesting

/// A view that is skipped because its part of some state is unchanged must never show a stale value.
@Suite struct PartReadTests {
  final class Note {
    var text = ""
  }

  struct Line: Identifiable {
    var id: Int
    var amount = 0
  }

  struct Order {
    struct Customer {
      var name = "e"
      var nickname: String?
    }

    var customer = Customer()
    var lines: [Line] = []
    var stock: [Int: Int] = [:]
    var note = Note()
    var format: (Int) -> String = { "\($0)" }

    var total: Int {
      get { lines.reduce(0) { $0 + $1.amount } }
      set {}
    }

    /// It reads an object, and gives plain data.
    var noteLength: Int {
      get { note.text.count }
      set {}
    }

    mutating func change(using random: inout SeededGenerator) {
      let number = random.below(5)
      switch random.below(10) {
      case 0:
        customer.name = random.pick([
          "é", "e\u{301}", "e", String(repeating: "long ", count: number),
        ])
      case 1: customer.nickname = number == 0 ? nil : "n\(number)"
      case 2: lines.insert(Line(id: random.below(1_000_000)), at: random.below(lines.count + 1))
      case 3 where !lines.isEmpty: lines.remove(at: random.below(lines.count))
      case 4 where !lines.isEmpty: lines[random.below(lines.count)].amount += number
      case 5: lines.reverse()
      case 6: stock[1] = number == 0 ? nil : number
      case 7: note.text += "x"
      case 8: format = { "\($0 + number)" }
      default: note = Note()
      }
    }
  }

  /// It is equal while its binding is, so only its own read can render it again.
  struct Part<Value>: View, Equatable {
    @Binding var value: Value
    let describe: (Value) -> String

    init(_ value: Binding<Value>, _ describe: @escaping (Value) -> String = { "\($0)" }) {
      _value = value
      self.describe = describe
    }

    static func == (lhs: Self, rhs: Self) -> Bool { lhs.$value == rhs.$value }
    var body: some View { p { describe(value) } }
  }

  struct Lines: View, Equatable {
    @Binding var lines: [Line]

    var body: some View {
      ForEach($lines) { $line in Part($line.amount) }
      ForEach(lines.indices) { Part($lines[$0].id) }
    }
  }

  struct Desk: View {
    @State var order: Order
    var change: (inout Order) -> Void = { _ in }

    var body: some View {
      div {
        Part($order.customer.name)
        Part($order.customer.nickname)
        Part($order.customer)
        Part($order.total)
        Part($order.noteLength)
        Part($order.stock[1])
        Part($order.note) { $0.text }
        Part($order.note.text)
        Part($order.format) { $0(1) }
        Part(Binding(get: { order.lines.count }, set: { _ in }))
        Lines(lines: $order.lines)
      }
      button { "Change" }.on(.click) { change(&order) }
    }
  }

  @Test(arguments: 0..<10) func aPatchedPageEqualsAFreshOne(seed: Int) async throws {
    var random = SeededGenerator(seed: seed)
    var latest = Order()
    let page = try await TestPage {
      Desk(order: latest) { order in
        for _ in 0...random.below(2) { order.change(using: &random) }
        latest = order
      }
    }
    for _ in 0..<40 {
      try await page.click("button")
      let fresh = try Desk(order: latest).renderHTML().utf8.dropFirst("<div>".count)
      #expect(fresh.starts(with: try page.find("div").html.utf8 + Array("</div>".utf8)))
    }
  }

  @Observable final class Basket {
    var title = ""
    var lines: [Line] = []
  }

  struct Shelf {
    var baskets = [Basket(), Basket()]
    var showsFirst = true

    var shown: Basket {
      get { baskets[showsFirst ? 0 : 1] }
      set { baskets[showsFirst ? 0 : 1] = newValue }
    }
  }

  /// It is skipped while only its closure changes.
  struct Adder: View, Equatable {
    let add: () -> Void

    static func == (lhs: Self, rhs: Self) -> Bool { true }
    var body: some View { button(.id("add")) { "Add" }.on(.click, perform: add) }
  }

  struct Store: View {
    @State var shelf = Shelf()
    @State var round = 0
    @AppStorage("lines") var stored = [0, 0]
    let next: () -> Int

    var body: some View {
      Part($shelf.shown.title)
      Part($stored[1])
      input().bind($shelf.shown.title)
      ForEach($shelf.shown.lines) { $line in Part($line.amount) }
      Adder { [round] in stored[0] = round }
      output { "\(stored[0] == round)" }
      button(.id("change")) { "Change" }.on(.click) {
        switch next() {
        case 0: shelf.shown = Basket()
        case 1: shelf.showsFirst.toggle()
        case 2: shelf.baskets[shelf.showsFirst ? 0 : 1].title += "x"
        case 3: shelf.shown.lines.append(Line(id: shelf.shown.lines.count))
        case 4: stored[1] += 1
        default: round += 1
        }
      }
    }
  }

  /// Objects are replaced by equal ones, and then change with no write to the state that holds them.
  @Test(arguments: 0..<6) func objectsStoredValuesAndClosuresAreNeverStale(seed: Int) async throws {
    struct Holder: View {
      @State var basket = Basket()

      var body: some View {
        ul { ForEach($basket.lines) { $line in li { "\(line.id)" } } }
        button(.id("new")) { "New" }.on(.click) { basket = Basket() }
        button(.id("grow")) { "Grow" }.on(.click) {
          basket.lines.append(Line(id: basket.lines.count))
        }
      }
    }
    var random = SeededGenerator(seed: seed)
    let page = try await TestPage {
      Store { random.below(6) }
      Holder()
    }
    var count = 0
    for _ in 0..<25 {
      // A fresh render mends a stale page, so several steps come before each.
      for _ in 0..<3 {
        let id = random.pick(["change", "change", "new", "grow"])
        try await page.click(.css("#\(id)"))
        count = id == "new" ? 0 : id == "grow" ? count + 1 : count
        #expect(try page.findAll("li").count == count)
      }
      try await page.expectFreshRender()
      try await page.click("#add")
      #expect(try page.find("output").text == "true")
    }
  }

  @Test func aLongLoopNeverReadsAHalfMadeValue() async throws {
    struct Numbers: Component {
      @State var state: [Int] = []
      @State var seen = 0

      var body: some View {
        p { "\(seen)" }
        button(.id("set")) { "Set" }.on(.click) {
          for number in 0..<100 {
            setState {
              $0.append(number)
              if number == 99 { seen = state.count }
            }
          }
        }
        button(.id("overlap")) { "Overlap" }.on(.click) {
          for number in 0..<100 { state.removeAll { number == 99 && $0 == state[0] } }
        }
      }
    }
    let page = try await TestPage { Numbers() }
    try await page.click("#set")
    #expect(try page.find("p").text == "99")
    page.allowsErrors = true
    try await page.click("#overlap")
    #expect("\(page.errors)".contains("in the middle of a change"))
  }

  @Test func theSignOfZeroOutlastsARestart() async throws {
    struct Zero: View {
      @State var zero = 0.0

      var body: some View { button { "\(zero)" }.on(.click) { zero.negate() } }
    }
    let page = try await TestPage { Zero() }
    try await page.click("button")
    try await page.restart()
    #expect(page.text == "-0.0")
  }

  @Test func aKeystrokeRendersOnlyWhatReadsItsPart() async throws {
    struct Pair: View {
      @State var names = ["a", "b"]
      let note: (String) -> String

      var body: some View {
        form {
          input(.id("first")).bind($names[0])
          Part($names[0], note)
          Part($names[1], note)
          span { note("form") }
        }
        .bind($names) { _ in }
      }
    }
    var renders: [String] = []
    let page = try await TestPage {
      Pair {
        renders.append($0)
        return $0
      }
    }
    try await page.type("x", into: "#first")
    renders = []
    try await page.type("xy", into: "#first")
    #expect(renders == ["xy"])
  }

  @Test func aChangeFindsTheOldValueAndALoopOfAppendsMakesNoCopies() async throws {
    struct Numbers: Component {
      @State var state: [Int] = []
      @State var moves = 0

      var body: some View {
        p { "\(state.count) \(state.prefix(3)) \(moves < 100)" }
        button { "Fill" }.on(.click) {
          var address: UnsafeRawPointer?
          var count = 0
          for number in 0..<2000 {
            state.append(number)
            let now = state.withUnsafeBytes(\.baseAddress)
            if exchange(&address, with: now) != now { count += 1 }
          }
          moves = count
          state.removeAll { $0 == state[0] }
          setState { $0.sort { abs($0 - state[2]) < abs($1 - state[2]) } }
        }
      }
    }
    let page = try await TestPage { Numbers() }
    try await page.click("button")
    #expect(try page.find("p").text == "1999 [3, 2, 4] true")
  }
}
