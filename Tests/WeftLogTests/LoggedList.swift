import WeftTesting

/// A page whose log has every kind of line, and most kinds of operation.
struct LoggedList: View {
  @Environment(\.clock) var clock
  @State var rows = ["a", "b", "c"]

  var body: some View {
    ul { ForEach(rows, id: \.self) { row in li(.class("late", if: row > "b")) { row } } }
      .navigationTitle(rows[0])
    input(.type(.password), .name("pin")).on(.input) {}
    button { "\(rows.count) rows" }.on(.click) {
      rows = ["c", "a", "d"]
      try await clock.sleep(for: .seconds(1))
      rows.append("{é\"😀\\}")
    }
  }

  static func log() async throws -> PatchLog {
    let page = try await TestPage { LoggedList() }
    try await page.type("1234", into: "input")
    try await page.click("button")
    try await page.advanceClock(by: .seconds(1))
    return try page.log
  }
}
