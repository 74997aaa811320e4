import Testing

@testable import TestSupport
@testable import WeftApp
@testable import WeftTesting

@Suite struct HeaderTests {
  @Test(arguments: [
    "/", "/me", "/club.css", "/nowhere", "/broken", "/members", "/_weft/islands.js",
  ])
  func everyResponseHasTheDefences(path: String) async throws {
    let response = try await ClubHouse().respond(.get, path)
    #expect(
      response.headers["Content-Security-Policy"]
        == "default-src 'self'; script-src 'self'; style-src 'self' 'unsafe-inline'; "
        + "img-src 'self' data: blob:; object-src 'none'; base-uri 'self'; frame-ancestors 'self'")
    #expect(response.headers["X-Content-Type-Options"] == "nosniff")
    #expect(response.headers["Referrer-Policy"] == "strict-origin-when-cross-origin")
    #expect(!response.bodyText.contains("Mishap"))
  }

  @Test func theAppAndARouteExtendThePolicy() async throws {
    let additions = """
      SCRIPT-SRC https://cdn.example\r
        'self'; object-src https://a.example;; frame-ancestors 'none'; upgrade-insecure-requests
      """
    let house = try ClubHouse(Club(security: SecuritySettings(contentSecurityPolicy: additions)))
    let policy = try await house.respond(.get, "/pay").headers["Content-Security-Policy"]
    #expect(
      policy == "default-src 'self'; script-src 'self' https://cdn.example; "
        + "style-src 'self' 'unsafe-inline'; img-src 'self' data: blob:; "
        + "object-src https://a.example; base-uri 'self'; frame-ancestors 'none'; "
        + "upgrade-insecure-requests; frame-src 'self' https://pay.example")
  }

  @Test func aPageWithAnotherPolicyIsAnotherDocument() async throws {
    let page = try await TestPage(Club(), at: "/members", user: "ada")
    var documents: [Int] = []
    for path in ["/members?tab=a&b", "/pay", "/members/badge"] {
      try await page.click(.role("link", name: path))
      #expect(page.url == path)
      documents.append(page.tab.document)
    }
    #expect(documents == [1, 2, 3])
  }

  @Test(arguments: [
    "javascript:alert(1)", "JavaScript:alert(1)", "data:text/html,<b>", "java\tscript:alert(1)",
    " javascript:alert(1)", "/a\r\nSet-Cookie: b=c",
  ])
  func aRedirectHoldsNoScriptAndNoHeader(_ location: String) throws {
    let response = Redirect(to: location).response
    let url = try #require(response.headers["Location"])
    #expect(url.firstMatch(of: /^[A-Za-z]+:|\s/) == nil && response.headers.fields.count == 1)
  }

  @Test(
    arguments: [
      ("/orders?a=1#b", "/orders?a=1#b"), (nil, "/home"), ("", "/home"),
      ("//other.example", "/home"),
      ("https://other.example", "/home"), ("javascript:alert(1)", "/home"),
      (" //other.example", "/home"), ("\\\\other.example", "/home"),
      ("/\\other.example", "/%5Cother.example"), ("/\t/other.example", "/%09/other.example"),
      ("//\u{301}other.example", "/home"),
    ] as [(String?, String)])
  func aReturnStaysOnTheSite(next: String?, location: String) {
    #expect(Redirect(toLocal: next, or: "/home").response.headers["Location"] == location)
  }

  @Test func aQueryIsEscapedIntoARedirect() {
    let response = Redirect(to: "/a?b=1#c", query: ["next": "/x?y=1&z#"]).response
    #expect(response.headers["Location"] == "/a?b=1&next=%2Fx%3Fy%3D1%26z%23#c")
  }
}
