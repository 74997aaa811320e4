import Foundation
import Testing
import WeftCrypto

@testable import WeftApp
@testable import WeftTesting

@Suite struct CookieSessionTests {
  @Test func theCookieIsSealedAndAnyChangeVoidsIt() async throws {
    let house = try ClubHouse()
    let response = try await house.respond(.post, "/sign-in", body: "name=adalovelace")
    let field = try #require(response.setCookieField("weft-session"))
    #expect(field.hasSuffix("; Path=/; Max-Age=2592000; SameSite=Lax; HttpOnly"))
    #expect(response.headers["Cache-Control"] == "private, no-cache")

    let cookie = try response.cookie("weft-session")
    let bytes = Array(try #require(Base64URL.decode(String(cookie.dropFirst(13)))))
    #expect(!String(decoding: bytes, as: UTF8.self).contains("adalovelace"))
    #expect(try await house.me(cookie) == "adalovelace -")
    var forgeries = ["", "%", "AAAA", String(try response.cookie("weft-flash").dropFirst(11))]
    for index in bytes.indices {
      var altered = bytes
      altered[index] ^= 1
      forgeries.append(Base64URL.encode(altered))
    }
    for forgery in forgeries {
      #expect(try await house.me("weft-session=\(forgery)") == "nobody -")
    }
  }

  @Test func everyCookieIsSecureOverHTTPS() async throws {
    let house = try ClubHouse()
    let cookies = try await [
      house.respond(.post, "/sign-in", body: "name=ada", isSecure: true),
      house.respond(.get, "/", isSecure: true),
    ].flatMap { $0.headers.values(for: "Set-Cookie") }
    #expect(cookies.count == 3 && cookies.allSatisfy { $0.hasSuffix("; HttpOnly; Secure") })
  }

  @Test(arguments: [("X-Forwarded-Proto", "HTTPS, http"), ("Forwarded", "for=1.2.3.4;proto=https")])
  func anUnnamedProxyCanSayThatItEndsTLS(name: String, value: String) async throws {
    let response = try await ClubHouse().respond(
      .post, "/sign-in", headers: [name: value], body: "name=ada")
    #expect(response.setCookieField("weft-session")?.hasSuffix("; Secure") == true)
  }

  @Test func aSessionExpiresEvenIfItsCookieIsKept() async throws {
    let house = try ClubHouse(Club(security: SecuritySettings(sessionLifetime: .seconds(100))))
    let cookie = try await house.signIn("ada")
    await house.advance(by: .seconds(99))
    #expect(try await house.me(cookie) == "ada -")
    await house.advance(by: .seconds(1))
    #expect(try await house.me(cookie) == "nobody -")
  }

  @Test func valuesOutlastASignInButNotAChangeOfUser() async throws {
    let house = try ClubHouse()
    var cookie = try await house.respond(.post, "/note", body: "é; x=\"1\"").cookie("weft-session")
    for (name, expected) in [("ada", "ada é; x=\"1\""), ("bob", "bob -")] {
      cookie = try await house.respond(.post, "/sign-in", cookies: cookie, body: "name=\(name)")
        .cookie("weft-session")
      #expect(try await house.me(cookie) == expected)
    }
  }

  @Test func aSessionThatOutgrowsItsCookieSaysSo() async throws {
    let house = try ClubHouse()
    let (cookie, note) = (try await house.signIn("ada"), String(repeating: "n", count: 2_800))
    let fitting = try await house.respond(.post, "/note", cookies: cookie, body: note)
    #expect(try fitting.cookie("weft-session").utf8.count <= 4_096)
    let response = try await house.respond(.post, "/note", cookies: cookie, body: note + note)
    #expect(response.status == .internalServerError && response.headers["Set-Cookie"] == nil)
    #expect(house.problems.withLock { $0 }.joined().contains("Keep large values in a database"))
  }

  @Test func anEarlierSecretStillOpensAndItsCookieIsReplaced() async throws {
    let old = try await ClubHouse().respond(.post, "/sign-in", body: "name=ada")
    let (cookie, secret) = (try old.cookie("weft-session"), String(repeating: "b", count: 32))
    let settings = SecuritySettings(earlierSecrets: ["other", " \(ClubHouse.secret)\n"])
    let rotated = try ClubHouse(Club(security: settings), secret: secret)
    let page = try await rotated.respond(
      .get, "/members", cookies: cookie + "; " + old.cookie("weft-flash"))
    #expect(page.bodyText.contains("ada - Welcome"))
    #expect(
      try await rotated.respond(.get, "/club.css", cookies: cookie).headers["Set-Cookie"] == nil)

    let later = try ClubHouse(secret: secret)
    #expect(try await later.me(page.cookie("weft-session")) == "ada -")
    #expect(try await later.me(cookie) == "nobody -")
  }

  @Test func anIslandTokenOutlastsARotation() throws {
    let token = try IslandToken.sign("cart", props: 1, secret: "earlier")
    let claims = try IslandToken.verify(token, secrets: ["current", "earlier"], at: .now)
    #expect(claims.island == "cart")
  }

  @Test func aFlashMessageCannotBeForged() async throws {
    let page = try await ClubHouse().respond(.get, "/", cookies: "weft-flash=Call%20us")
    #expect(page.bodyText.contains("nobody - -"))
  }

  @Test func aHandlerSignsInAndReturnsToWhereTheVisitorWasGoing() async throws {
    let page = try await TestPage(Club(), at: "/")
    try await page.click(.role("link", name: "/members?tab=a&b"))
    #expect(page.url == "/gate?next=%2Fmembers%3Ftab%3Da%26b")
    try await page.click(button: "Enter")
    #expect(try page.url == "/members?tab=a&b" && page.find("#who").text == "ada - Welcome")
  }

  @Test func aChangeFromAHandlerOrALoaderReachesTheCookie() async throws {
    let page = try await TestPage(Club(), at: "/")
    try await page.click(button: "Note")
    #expect(try page.find("#who").text == "nobody live -")
    try await page.click(.role("link", name: "/magic/cy"))
    try await page.visit("/members")
    #expect(try page.find("#who").text == "cy live -")
  }

  @Test func aHandlersChangeKeepsWhatAnotherTabHasSet() async throws {
    let page = try await TestPage(Club(), at: "/gate")
    let other = try await page.openTab(at: "/")
    try await other.click(button: "Note")
    page.tab.headers = other.tab.headers
    try await page.click(button: "Enter")
    #expect(try page.find("#who").text == "ada live Welcome")
  }

  @Test func aLivePageEndsWithItsSession() async throws {
    let club = Club(security: SecuritySettings(sessionLifetime: .seconds(100)))
    let page = try await TestPage(club, at: "/members", user: "ada")
    try await page.advanceClock(by: .seconds(99))
    #expect(page.url == "/members")
    try await page.advanceClock(by: .seconds(1))
    #expect(page.url == "/gate?next=%2Fmembers")
  }

  @Test func aHandoverWorksInItsOwnBrowserForAMinuteAndStaysOutOfLogs() async throws {
    let page = try await TestPage(Club(), at: "/gate")
    page.followsPageLoads = false
    page.link.hold(.frames)
    try await page.click(button: "Enter")
    page.link.release(.frames)
    let frames = String(decoding: page.link.take(.frames).joined(), as: UTF8.self)
    let sealed = String(try #require(frames.firstMatch(of: /cookies#([^"]+)/)).1)
    #expect(try !String(decoding: page.log.bytes, as: UTF8.self).contains(sealed))

    let house = try ClubHouse(secret: TestServer.secret)
    func post(_ cookies: String) async throws -> Response {
      try await house.respond(.post, Handover.path, cookies: cookies, body: sealed)
    }
    let own = try #require(page.tab.headers["Cookie"])
    #expect(try await post("").status == .forbidden)
    #expect(try await post("weft-browser=\(SecureRandom.token())").status == .forbidden)
    #expect(try await house.me(post(own).cookie("weft-session")) == "ada -")
    await house.advance(by: .seconds(60))
    #expect(try await post(own).status == .forbidden)
  }

  @Test func aShortSecretStopsTheApp() {
    let error = #expect(throws: SetupError.self) { try ClubHouse(secret: "hunter2") }
    #expect(error?.description.contains("openssl rand") == true)
  }
}
