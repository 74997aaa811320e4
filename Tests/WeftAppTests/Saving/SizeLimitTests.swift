import Testing

@testable import TestSupport
@testable import WeftTesting

private struct Hoard: App {
  struct Shelf: View {
    @State var own = ""
    @AppStorage("shared") var shared = ""

    var body: some View {
      button { "Own" }.on(.click) { own += String(repeating: "x", count: 6000) }
      button { "Shared" }.on(.click) { shared += String(repeating: "x", count: 6000) }
      button { "Trim" }.on(.click) { own = "abc" }
      p { "\(own.count) \(shared.count)" }
    }
  }

  var routes: some Routes { Page("/") { Shelf() } }

  var limits: Limits {
    var limits = Limits()
    limits.savedTabSize = 10_000
    limits.savedBrowserSize = 10_000
    return limits
  }
}

@Suite struct SizeLimitTests {
  @Test func aWriteThatWouldOverfillABrowsersValuesIsRefused() async throws {
    let page = try await TestPage(Hoard(), at: "/")
    for _ in 0..<2 { try await page.click(button: "Shared") }
    #expect(try page.find("p").text == "0 6000" && page.wasToldOfLoss)
    #expect(page.savingProblems.map { $0.description.contains("savedBrowserSize") } == [true])
    try await page.restart()
    #expect(try page.find("p").text == "0 6000")
  }

  @Test(arguments: [false, true])
  func aTabThatOutgrowsItsLimitKeepsWhatWasSavedUntilItShrinks(shrinks: Bool) async throws {
    let page = try await TestPage(Hoard(), at: "/")
    for _ in 0..<2 {
      try await page.click(button: "Own")
      try await page.passSavingTime()
    }
    try await page.settle()
    #expect(try page.find("p").text == "12000 0" && page.wasToldOfLoss)
    #expect(page.savingProblems.map { $0.description.contains("savedTabSize") } == [true])
    if shrinks { try await page.click(button: "Trim") }
    try await page.restart()
    #expect(
      try page.find("p").text == (shrinks ? "3 0" : "6000 0") && page.wasToldOfLoss != shrinks)
  }
}
