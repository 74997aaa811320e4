import Testing

@testable import WeftApp
@testable import WeftTesting

private struct Console: View {
  let done: Locked<[String]>
  @State var text = ""

  var body: some View {
    input().bind($text)
    button { "Delete all" }.on(.click) { done.withLock { $0.append("delete \(text)") } }
  }
}

private struct Preferences: View {
  @AppStorage("draft") var draft = ""
  @AppStorage("theme", scope: .browser) var theme = ""
  @Environment(\.session) var session

  var body: some View {
    input(.id("draft")).bind($draft)
    input(.id("theme")).bind($theme)
    output { "\(draft)|\(theme)" }
    ForEach(["ada", "bob"], id: \.self) { name in
      button { name }.on(.click) { try session.signIn(name) }
    }
    button { "Leave" }.on(.click) { try await session.signOut() }
  }
}

private struct Admin: App {
  let isOpen = Locked(true)
  let checks = Locked(0)
  let done = Locked<[String]>([])

  var routes: some Routes {
    Page("/") { Preferences() }
    Guard { [isOpen, checks] _ in
      checks.withLock { $0 += 1 }
      await Task.yield()
      if !isOpen.withLock({ $0 }) { throw Redirect(to: "/") }
    } routes: {
      Page("/admin") { [done] in Console(done: done) }
    }
  }
}

/// Rights hold for as long as a page is open.
@Suite struct LiveRightsTests {
  private let app = Admin()

  @Test func aGuardThatStartsToRefuseStopsTheNextEvent() async throws {
    let page = try await TestPage(app, at: "/admin")
    app.isOpen.withLock { $0 = false }
    try await page.advanceClock(by: .seconds(5))
    try await page.click(button: "Delete all")
    #expect(app.done.withLock { $0 } == [])
    #expect(page.url == "/")
  }

  @Test func keystrokesShareACheckAndKeepTheirOrder() async throws {
    let page = try await TestPage(app, at: "/admin")
    try await page.advanceClock(by: .seconds(60))
    let before = app.checks.withLock { $0 }
    page.link.hold(.events)
    for length in 1...20 {
      try await page.type(String(repeating: "a", count: length), into: "input")
    }
    try await page.type("z", into: "input")
    try await page.click(button: "Delete all")
    try await page.releaseLink()
    #expect(app.done.withLock { $0 } == ["delete z"])
    #expect(app.checks.withLock { $0 } == before + 1)
  }

  @Test func aGuardThatCouldNotHoldStopsStartUp() {
    func refusal(@RoutesBuilder _ routes: () -> some Routes) -> String? {
      do { try routes().table.checkGuards() } catch { return error.description }
      return nil
    }
    let island = refusal {
      Guard { _ in
      } routes: {
        Island("cart") { (name: String) in name }
      }
    }
    #expect(island?.contains("The island \"cart\" is in a Guard") == true)
    let twins = refusal {
      Page("/orders/:id") { "Open" }
      Guard { _ in
      } routes: {
        Page("/orders/:number/") { "Guarded" }
      }
    }
    #expect(twins?.contains("Two routes answer") == true)
  }

  @Test func appStorageBelongsToTheUserWhoWroteIt() async throws {
    let page = try await TestPage(app, at: "/")
    try await page.type("anyone's", into: "#draft")
    try await page.click(button: "ada")
    #expect(try page.find("output").text == "anyone's|")
    try await page.type("ada's", into: "#draft")
    try await page.type("dark", into: "#theme")
    try await page.click(button: "Leave")
    #expect(try page.find("output").text == "anyone's|dark")
    try await page.click(button: "bob")
    #expect(try page.find("output").text == "anyone's|dark")
    try await page.click(button: "ada")
    try await page.restart()
    #expect(try page.find("output").text == "ada's|dark")
  }
}
