import RandomTrees
import Testing
import WeftTesting

/// Rows share their shape and its usual values, and are found by their ids.
@Suite struct SharedShapeTests {
  /// Each press of the button shows the next of the states.
  private struct Slides<Value, Content: View>: View {
    let states: [Value]
    @ViewBuilder let content: (Value) -> Content
    @State private var index = 0

    var body: some View {
      button { "Next" }.on(.click) { index += 1 }
      div(.id("slide")) { content(states[index]) }
    }
  }

  private func expectEachMatchesAFreshRender<Value>(
    _ states: [Value], @ViewBuilder content: @escaping (Value) -> some View
  ) async throws {
    let page = try await TestPage { Slides(states: states, content: content) }
    for state in states.dropFirst() {
      try await page.click(button: "Next")
      let fresh = try await TestPage { Slides(states: [state], content: content) }
      // An attribute that comes back goes last, and their order is no part of a tree.
      #expect(page.body.description == fresh.body.description)
    }
  }

  @Test func repeatedAttributesMergeToAndFromTheUsualValue() async throws {
    var random = SeededGenerator(seed: 5)
    let states = (0..<40).map { _ in (0..<3).map { _ in random.below(16) } }
    try await expectEachMatchesAFreshRender(states) { rows in
      ForEach(rows.indices) { index in
        let bits = rows[index]
        p(
          .class("a", if: bits & 1 != 0), .title("\(bits & 2)"), .class("b", if: bits & 4 != 0),
          .lang("en"), .title("\(bits & 8)")
        ) { "text" }
      }
    }
  }

  @Test func valuesTooLongToBeUsualComeAndGo() async throws {
    let long = String(repeating: "x", count: 200)
    try await expectEachMatchesAFreshRender([long, nil, long, "short", nil]) { value in
      p(.data("note", value)) { value ?? "" }
    }
  }

  private struct Row: View {
    let number: Int
    let listens: Bool
    let note: (String) -> Void

    var body: some View {
      if number.isMultiple(of: 2) {
        i(.id("before\(number)")).on(.click) { note("before\(number)") }
      }
      let element = b(.id("row\(number)"))
      listens ? element.on(.click) { note("row\(number)") } : element
      ForEach(0..<number % 3) { inner in
        u(.id("inner\(number)-\(inner)")).on(.click) { note("inner\(number)-\(inner)") }
      }
      s(.id("after\(number)"))
      let last = em(.id("last\(number)"))
      listens ? last.on(.click) { note("last\(number)") } : last
    }
  }

  @Test func eachEventReachesItsElementAsRowsAndListenersComeAndGo() async throws {
    var random = SeededGenerator(seed: 7)
    let states = (0..<25).map { _ in
      (0..<8).shuffled(using: &random).prefix(random.below(9))
        .map { (number: $0, listens: random.below(2) == 0) }
    }
    var notes: [String] = []
    let page = try await TestPage {
      Slides(states: states) { rows in
        ForEach(rows, id: \.number) { row in
          Row(number: row.number, listens: row.listens) { notes.append($0) }
        }
      }
    }
    for rows in states.dropFirst() {
      try await page.click(button: "Next")
      let ids = rows.flatMap { number, listens in
        (number.isMultiple(of: 2) ? ["before\(number)"] : [])
          + (listens ? ["row\(number)", "last\(number)"] : [])
          + (0..<number % 3).map { "inner\(number)-\($0)" }
      }
      notes = []
      for id in ids { try await page.click("#\(id)") }
      #expect(notes == ids)
    }
  }
}
