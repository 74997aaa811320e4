import Foundation
import Testing
import WeftTesting

private struct Clicker: View {
  let id: String
  @State private var count = 0

  var body: some View { button(.id(id)) { "\(count)" }.on(.click) { count += 1 } }
}

private struct Chrome: View {
  let content: RouteContent
  @Environment(\.flash) private var flash
  @Environment(\.navigate) private var navigate

  var body: some View {
    Clicker(id: "outer")
    input(.id("go")).on(.input) { navigate($0.value) }
    input(.id("replace")).on(.input) { navigate($0.value, replacing: true, flash: "Replaced") }
    ForEach(["/orders/1", "/orders/2", "?tab=2", "/slow", "/account", "#top"], id: \.self) { url in
      a(.href(url)) { url }
    }
    a(.href("https://example.org/")) { "Elsewhere" }
    p(.id("flash")) { flash ?? "" }
    main { content }
  }
}

private struct Search: View {
  enum Order: String { case name, price }
  enum Size: Int {
    case small = 1
    case large
  }

  let loaded: String
  @QueryParameter("q") private var text = ""
  @QueryParameter("page", pushes: true) private var page = 1
  @QueryParameter("by") private var order = Order.name
  @QueryParameter("size") private var size: Size?
  @QueryParameter("max") private var limit: Double?
  @QueryParameter("new") private var isNew = false

  var body: some View {
    input(.id("q"), .value(text)).on(.input) { $text.wrappedValue = $0.value }
    button { "Next" }.on(.click) { page += 1 }
    output { "\(page) \(order) \(size?.rawValue ?? 0) \(limit ?? 0) \(isNew)" }
    p(.id("loaded")) { loaded }
  }
}

private struct Missing: View {
  var body: some View {
    get throws { throw HTTPError(.notFound) }
  }
}

private struct Store: App {
  var oldPathLeadsTo = "/orders/2"

  var routes: some Routes {
    Page("/bare") {
      Portal { aside { "Tip" } }
      // Something has to keep the page live, or its link would be a page load.
      a(.href("/orders/1")) { "In" }.onAppear {}
    }
    Layout { content in
      Chrome(content: content)
    } routes: {
      Layout { content in
        Clicker(id: "inner").navigationTitle("Orders")
        content
      } routes: {
        Page("/orders") { "All" }
        Page("/orders/:id") {
          Clicker(id: "page").navigationTitle("Order \(try $0.parameter("id", as: Int.self))")
        }
      }
      Layout { request in
        guard let name = request.cookie("name") else { throw Redirect(to: "/sign-in") }
        return name
      } content: { name, content in
        h1 { name }
        content
      } routes: {
        Page("/account") { "Account" }
      }
      Page("/sign-in") {
        form(.method("post"), .id("sign-in")) { input(.name("name")) }
        form(.action("/search"), .id("find")) { input(.name("q"), .value("a&b")) }
      }
      Page("/search") { Search(loaded: try $0.query("q") ?? "") }
      Page("/slow") { request in
        try await request.environment.clock.sleep(for: .seconds(5))
        return "Slow"
      }
      Page("/old") { _ -> String in throw Redirect(to: oldPathLeadsTo, flash: "Moved") }
      Page("/loop") { _ -> String in throw Redirect(to: "/loop") }
      Page("/missing") { Missing() }
      Page("/checkout") {
        ErrorBoundary {
          button { "Pay" }.on(.click) { throw Redirect(to: "orders/7", flash: "Paid") }
        } fallback: { _, _ in
          "Failed"
        }
      }
    }
    Route(.post, "/sign-in") { request in
      var response = Redirect(to: "/account", flash: "Welcome").response
      response.setCookie("name", to: try request.form["name"] ?? "")
      return response
    }
    Route(.get, "/health") { _ in .text("ok") }
  }
}

extension TestPage {
  fileprivate func follow(_ name: String) async throws {
    try await click(.role("link", name: name))
  }

  fileprivate var tallies: [String] {
    get throws { try findAll("#outer, #inner, #page").map(\.text) }
  }

  fileprivate var flash: String {
    get throws { try find("#flash").text }
  }
}

@Suite(.filterIssues { $0.isFailure }) struct NavigationTests {
  @Test func layoutsKeepTheirStateAndAPageKeepsItsForOnePath() async throws {
    let page = try await TestPage(Store(), at: "/orders/1")
    for tally: TestQuery in ["#outer", "#inner", "#page"] { try await page.click(tally) }
    try await page.follow("?tab=2")
    #expect(try page.tallies == ["1", "1", "1"] && page.url == "/orders/1?tab=2")
    try await page.follow("/orders/2")
    #expect(try page.tallies == ["1", "1", "0"])
    try await page.type("/search", into: "#go")
    try await page.goBack()
    #expect(try page.tallies == ["1", "0", "0"] && page.url == "/orders/2")
    try await page.type("/bare", into: "#go")
    #expect(page.html == #"<a href="/orders/1">In</a><aside>Tip</aside>"#)
    try await page.follow("In")
    #expect(try page.tallies == ["0", "0", "0"] && page.findAll("aside").isEmpty)
  }

  @Test func theInnermostTitleWins() async throws {
    let page = try await TestPage(Store(), at: "/orders/1")
    #expect(page.title == "Order 1")
    for (url, title) in [
      ("/orders", "Orders"), ("/search", "Store"), ("/orders/2", "Order 2"), ("/bare", "Store"),
    ] {
      try await page.type(url, into: "#go")
      #expect(page.title == title)
    }
  }

  @Test func theLatestNavigationWins() async throws {
    let page = try await TestPage(Store(), at: "/orders/1")
    for _ in 1...10 { try await page.follow("/slow") }
    #expect(page.url == "/orders/1")
    try await page.follow("/orders/2")
    try await page.advanceClock(by: .seconds(10))
    #expect(page.url == "/orders/2" && page.title == "Order 2")
    try await page.goBack()
    #expect(page.url == "/orders/1")
  }

  @Test(arguments: ["/old", "/checkout"]) func aRedirectBringsAFlashOnce(_ url: String) async throws
  {
    let page = try await TestPage(Store(), at: "/orders/1")
    try await page.type(url, into: "#go")
    if url == "/checkout" { try await page.click(button: "Pay") }
    #expect(
      try (page.url, page.flash) == (url == "/old" ? ("/orders/2", "Moved") : ("/orders/7", "Paid"))
    )
    try await page.follow("/orders/1")
    #expect(try page.flash == "")
  }

  @Test func replacingSkipsAnEntry() async throws {
    let page = try await TestPage(Store(), at: "/orders/1")
    try await page.follow("/orders/2")
    try await page.type("/orders", into: "#replace")
    #expect(try page.flash == "Replaced")
    try await page.goBack()
    #expect(page.url == "/orders/1")
    try await page.goForward()
    #expect(page.url == "/orders")
  }

  @Test(arguments: [("/health", 200), ("/nowhere", 404), ("/orders/x", 404), ("/missing", 404)])
  func whatIsNoPageIsLoadedForReal(_ url: String, status: Int) async throws {
    let page = try await TestPage(Store(), at: "/orders/1")
    page.allowsErrors = true
    try await page.type(url, into: "#go")
    #expect(page.response?.status.code == status)
  }

  @Test func endlessRedirectsEnd() async throws {
    let page = try await TestPage(Store(), at: "/orders/1")
    try await withKnownIssue {
      try await page.type("/loop", into: "#go")
    } matching: {
      $0.comments.contains { $0.rawValue.hasSuffix("redirects without end.") }
    }
  }

  @Test func otherSitesAreReportedAndScriptIsRefused() async throws {
    let page = try await TestPage(Store(), at: "/orders/1")
    try await page.follow("Elsewhere")
    #expect(page.externalURL == "https://example.org/")
    try await page.type("//example.org/a", into: "#go")
    #expect(page.externalURL == "//example.org/a")
    try await page.type("JavaScript:alert(1)", into: "#go")
    #expect(page.externalURL == nil && page.url == "/orders/1")
    try await page.follow("#top")
    #expect(page.url == "/orders/1#top")
  }

  @Test(arguments: [
    ("", "1 name 0 0.0 false"),
    ("?page=+3&by=price&size=2&max=1.5&new=True", "3 price 2 1.5 true"),
    ("?page=x&by=age&size=9&max=nan&new=", "1 name 0 0.0 false"),
  ]) func queryParametersParse(_ query: String, shown: String) async throws {
    let page = try await TestPage(Store(), at: "/search" + query)
    #expect(try page.find("output").text == shown)
  }

  @Test func queryParametersWriteTheURL() async throws {
    let page = try await TestPage(Store(), at: "/search?ref=mail")
    try await page.type("a&b é", into: "#q")
    #expect(page.url == "/search?ref=mail&q=a%26b%20%C3%A9")
    #expect(try page.find("#loaded").text == "a&b é")
    try await page.click(button: "Next")
    try await page.type("", into: "#q")
    #expect(page.url == "/search?ref=mail&page=2")
    try await page.goBack()
    #expect(try page.find("#q").value == "a&b é")
    #expect(try page.find("output").text.hasPrefix("1 "))
  }

  @Test func plainFormsLoadPagesAndKeepCookies() async throws {
    let page = try await TestPage(Store(), at: "/orders/1")
    try await page.click("#outer")
    try await page.follow("/account")
    try await page.type("Zoë; a=b+c", into: "#sign-in input")
    try await page.submit("#sign-in")
    #expect(try page.find("h1").text == "Zoë; a=b+c")
    #expect(try (page.url, page.flash, page.tallies) == ("/account", "Welcome", ["0"]))
    try await page.reload()
    #expect(try page.flash == "")
    try await page.goBack()
    try await page.submit("#find")
    #expect(page.url == "/search?q=a%26b")
    try await page.follow("/account")
    #expect(page.url == "/account")
  }

  @Test func aLogReplaysAcrossPagesAndComparesTheURL() async throws {
    let page = try await TestPage(Store(), at: "/bare")
    try await page.follow("In")
    try await page.click("#page")
    try await page.type("/old", into: "#go")
    try await page.click("#page")
    try await page.goBack()
    let file = URL.temporaryDirectory.appending(path: "\(UUID()).jsonl")
    try Data(page.log.bytes).write(to: file)
    defer { try? FileManager.default.removeItem(at: file) }

    let replayed = try await TestPage.replay(file.path, in: Store())
    #expect(replayed.html == page.html && replayed.url == "/orders/1")
    try await withKnownIssue {
      try await TestPage.replay(file.path, in: Store(oldPathLeadsTo: "/orders/2?moved"))
    } matching: {
      $0.comments.contains { $0.rawValue.contains("url: /orders/2?moved") }
    }
  }
}
