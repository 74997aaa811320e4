import Testing
import WeftCrypto

@testable import WeftApp
@testable import WeftTesting

@Suite struct GuardTests {
  @Test func middlewareRunsAroundPagesAndRoutes() async throws {
    let house = try ClubHouse()
    let cookie = try await house.signIn("ada")
    for path in ["/members", "/members/list"] {
      #expect(try await house.respond(.get, path).headers["Location"]?.hasPrefix("/gate") == true)
      let response = try await house.respond(.get, path, cookies: cookie)
      #expect(response.status == .ok && response.headers["X-Zone"] == "members")
    }
    #expect(try await house.respond(.get, "/").headers["X-Zone"] == nil)
  }

  @Test func aNavigationMeetsTheGuardWithTheVisitorsHeaders() async throws {
    let club = Club()
    let page = try await TestPage(club, at: "/", user: "ada", headers: ["X-Badge": "gold: 7"])
    try await page.click(.role("link", name: "/members/badge"))
    #expect(try page.find("#badge").text == "gold: 7" && page.tab.document == 1)
    try await page.goBack()

    club.barred.withLock { $0 = ["ada"] }
    page.allowsErrors = true
    try await page.click(.role("link", name: "/members/badge"))
    #expect(page.response?.status == .forbidden && page.url == "/")
  }

  @Test func aReconnectAndARestoreMeetTheGuardOfThePageThatIsShown() async throws {
    let club = Club()
    let house = try ClubHouse(club)
    let (hello, cookies) = try await house.paint("/members", cookies: house.signIn("ada"))
    let session = try #require(await house.connect(hello, cookies: cookies).session)
    #expect(try await house.connect(hello.again, cookies: cookies).session === session)

    club.barred.withLock { $0 = ["ada"] }
    var fib = ClientMessage.Hello(
      token: hello.token, target: "/", isAdopted: true, digest: "", script: hello.script,
      tab: hello.tab)
    (fib.attempt, fib.epoch) = (5, 1)
    #expect(try await house.connect(fib, cookies: cookies).isForbidden)
    #expect(try await ClubHouse(club).connect(hello.again, cookies: cookies).isForbidden)
  }

  @Test func claimingAPaintedPageMeetsTheGuard() async throws {
    let club = Club()
    let house = try ClubHouse(club)
    let (hello, cookies) = try await house.paint("/members", cookies: house.signIn("ada"))
    club.barred.withLock { $0 = ["ada"] }
    #expect(try await house.connect(hello, cookies: cookies).isForbidden)
  }

  @Test func aQueryThatThePageWritesMeetsTheGuardBeforeAnythingUsesIt() async throws {
    let club = Club()
    let house = try ClubHouse(club)
    let (hello, cookies) = try await house.paint("/locker")
    let link = try await house.connect(hello, cookies: cookies)
    let session = try #require(link.session)
    house.scheduler.run {
      for message in [#"[1,1,1,"input","mine"]"#, "[2,1,2]", #"[3,1,1,"input","boss"]"#, "[4,1,2]"]
      {
        session.receive(Array(message.utf8))
      }
    }
    await house.scheduler.settle()
    #expect(club.opened.withLock { $0 } == ["mine", "mine"])
    let frames = link.frames.joined()
    // The button's text first grows by "mine", which is sent as an addition.
    #expect(frames.contains(#""mine",1]"#) && !frames.contains("Open boss"))
    #expect(frames.contains(#""leave","/locker?locker=boss""#))
  }

  @Test func aFlashMessageOutlastsAMountOnAnotherNode() async throws {
    let house = try ClubHouse()
    let flash = try await house.respond(.post, "/sign-in", body: "name=ada").cookie("weft-flash")
    let (hello, cookies) = try await house.paint("/", cookies: flash)
    let browser = String(cookies.dropFirst(flash.count + 2))
    let own = try await ClubHouse().connect(hello, cookies: browser)
    #expect(own.frames.joined().contains("nobody - Welcome"))
    let other = try await ClubHouse().connect(
      hello, cookies: "weft-browser=\(SecureRandom.token())")
    #expect(other.frames.joined().contains("nobody - -"))
  }

  @Test func theAppsHeadersAreOnRefusalsToo() async throws {
    let headers: HTTPHeaders = ["Strict-Transport-Security": "max-age=60"]
    let house = try ClubHouse(Club(security: SecuritySettings(headers: headers)))
    for path in ["/", "/members", "/missing"] {
      let response = try await house.respond(.get, path)
      #expect(response.headers["Strict-Transport-Security"] == "max-age=60")
    }
  }

  @Test func aTokenClaimsItsSessionOnlyWithItsBrowsersCookie() async throws {
    let house = try ClubHouse()
    let (hello, cookies) = try await house.paint("/")
    for stranger in ["", "weft-browser=\(SecureRandom.token())"] {
      let link = try await house.connect(hello, cookies: stranger)
      #expect(link.frames.first?.hasPrefix("[1,0,[9,1,2],") == true)
    }
    #expect(try await house.connect(hello, cookies: cookies).frames == ["[1,0,[9,1,0]]"])
  }

  @Test func noPartOfATokenComesTwice() async throws {
    let house = try ClubHouse()
    let (first, cookies) = try await house.paint("/", cookies: house.signIn("ada"))
    let second = try await house.paint("/", cookies: cookies).hello
    let parts = [first, second].flatMap { $0.token.split(separator: ".").dropFirst() }
    #expect(Set(parts).count == 4 && parts.allSatisfy { $0.count >= 22 })
  }

  @Test func aDownloadIsOnlyForTheBrowserThatWasOfferedIt() async throws {
    let page = try await TestPage(Club(), at: "/")
    page.link.hold(.frames)
    try await page.click(button: "Export")
    page.link.release(.frames)
    let frames = String(decoding: page.link.take(.frames).joined(), as: UTF8.self)
    let address = String(try #require(frames.firstMatch(of: #//_weft/transfer/[^"]+/#)).0)
    let house = try ClubHouse()
    #expect(try await house.respond(.get, address).status == .notFound)
    let own = try #require(page.tab.headers["Cookie"])
    #expect(try await house.respond(.get, address, cookies: own).bodyText == "everyone")
  }
}
