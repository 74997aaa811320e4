import Testing
import WeftTesting

@testable import TestSupport

private struct Shop: App {
  let shutDowns = Locked(0)

  var routes: some Routes {
    Page("/quote") { QuoteView().navigationTitle("Quote").stylesheet("/q.css") }
    Page("/old") { () throws -> EmptyView in throw Redirect(to: "/quote") }
    Page("/hello") { request in p { request.headers["X-Name"] ?? "" } }
  }

  func startUp(_ environment: inout AppEnvironment) {
    environment.quote = { "from start-up" }
  }

  func shutDown(_ environment: AppEnvironment) {
    shutDowns.withLock { $0 += 1 }
  }
}

private struct Rows: View {
  @State var rows = ["a", "b", "c"]

  var body: some View {
    ul(.class("long", if: rows.count > 3)) { ForEach(rows, id: \.self) { row in li { row } } }
    button { "Append" }.on(.click) { rows.append("d") }
    button { "Rotate" }.on(.click) { rows.append(rows.removeFirst()) }
    button { "Trim" }.on(.click) { rows.removeFirst(2) }
    button { "Nothing" }.on(.click) {}
  }
}

private struct Holder: View {
  @Environment(\.clock) var clock
  let journal: Journal

  var body: some View {
    button { "Go" }.on(.click) { journal.add("click") }
      .task { try await clock.sleep(for: .seconds(1)) }
      .onDisappear { journal.add("gone") }
  }
}

@Suite(.hidesExpectedFailures) struct TestPageTests {
  @Test func tellsThePatchesOfTheLastAction() async throws {
    let page = try await TestPage { Rows() }
    try await page.click(button: "Rotate")
    #expect(page.patches == [.move([#"li "a""#], after: #"li "c""#)])
    try await page.click(button: "Append")
    #expect(
      page.patches.map(\.description).sorted() == [
        "insert in ul.long:\n  <li>d</li>", #"set class on ul to "long""#,
      ])
    try await page.click(button: "Trim")
    #expect(page.patches.contains(.remove([#"li "b""#, #"li "c""#])))
    try await page.click(button: "Nothing")
    #expect(page.patches == [])
  }

  @Test func opensAnAppThroughARedirect() async throws {
    let shop = Shop()
    let page = try await TestPage(shop, at: "/old")
    #expect(page.title == "Quote")
    #expect(page.head.contains("/q.css"))
    try await page.click(button: "Fetch")
    #expect(page.text == "from start-up Fetch")
    try await page.close()
    #expect(shop.shutDowns.withLock { $0 } == 1)
  }

  @Test func passesHeaders() async throws {
    let page = try await TestPage(Shop(), at: "/hello", headers: ["X-Name": "Ada"])
    #expect(page.html == "<p>Ada</p>")
  }

  @Test func replacesServices() async throws {
    let replaced = try await TestPage(Shop(), at: "/quote") { $0.quote = { "stub" } }
    let bare = try await TestPage(Shop(), at: "/quote", startsUp: false)
    for page in [replaced, bare] { try await page.click(button: "Fetch") }
    #expect([replaced.text, bare.text] == ["stub Fetch", "default Fetch"])
  }

  @Test func anAddressThatIsNoPageFails() async {
    let message = await failure {
      _ = try await TestPage(Shop(), at: "/nowhere")
    }
    #expect(message == "/nowhere is not a page: it answers 404 Not Found.")
  }

  @Test @MainActor func worksOnTheMainActor() async throws {
    let page = try await TestPage { QuoteView() }
    try await page.click(button: "Fetch")
    #expect(page.text == "default Fetch")
  }

  @Test func closingUnmounts() async throws {
    let journal = Journal()
    try await TestPage { Holder(journal: journal) }.close()
    #expect(journal.take() == ["gone"])
  }

  @Test func aPageAndItsViewsAreFreed() async throws {
    weak var weakJournal: Journal?
    weak var weakPage: TestPage?
    do {
      let journal = Journal()
      let page = try await TestPage { Holder(journal: journal) }
      try await page.click(button: "Go")
      (weakJournal, weakPage) = (journal, page)
    }
    #expect(weakPage == nil)
    #expect(weakJournal == nil)
  }

  @Test func patchesTellRowsApart() async throws {
    struct Rows: View {
      @State var done = -1
      var body: some View {
        ForEach(0..<3) { row in p { b(.class("done", if: row == done)) }.on(.click) { done = row } }
      }
    }
    let page = try await TestPage { Rows() }
    try await page.click("p:nth-child(2)")
    #expect(page.patches == [.setAttribute("class", to: "done", on: "p:nth-child(2) b")])
  }
}
