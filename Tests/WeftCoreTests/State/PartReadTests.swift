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
