import Testing

@testable import TestSupport
@testable import WeftApp
@testable import WeftTesting

@Suite struct SignOutTests {
  @Test func everyPageOfTheUserEndsAndNobodyElses() async throws {
    let page = try await TestPage(Club(), at: "/members", user: "ada")
    let (twin, phone) = (try await page.openTab(), try await page.openTab(user: "ada"))
    let bob = try await page.openTab(user: "bob")
    try await page.click(button: "Leave")
    #expect(try page.url == "/" && page.find("#who").text == "nobody - Goodbye")
    #expect([twin.url, phone.url] == ["/gate?next=%2Fmembers", "/gate?next=%2Fmembers"])
    #expect(try bob.find("#who").text == "bob - -")

    try await twin.click(button: "Enter")
    #expect(try twin.find("#who").text == "ada - Welcome")
    try await twin.click(button: "Bar Bob")
    #expect(twin.url == "/members" && bob.url == "/gate?next=%2Fmembers")
  }

  @Test func liveAndParkedPagesEndOnAnotherNodeAndAreToldToReload() async throws {
    let cluster = MemoryCluster()
    let (here, there) = try (
      ClubHouse(cluster: cluster.link("a")), ClubHouse(cluster: cluster.link("b"))
    )
    let cookie = try await here.signIn("ada")
    let (first, second) = try await (
      there.paint("/members", cookies: cookie), there.paint("/", cookies: cookie)
    )
    let live = try await there.connect(first.hello, cookies: first.cookies)
    let parked = try await there.connect(second.hello, cookies: second.cookies)
    let sessions = try [#require(live.session), #require(parked.session)]
    there.scheduler.run(parked.socket.closed)

    let response = try await here.respond(.post, "/sign-out", cookies: cookie)
    #expect(response.setCookieField("weft-session")?.contains("Max-Age=0") == true)
    await there.advance(by: .zero)
    #expect(sessions.allSatisfy { $0.isClosed } && live.refusal == nil)
    await there.advance(by: .seconds(2))
    #expect(live.refusal == .outdatedScript)
    let back = try await there.connect(second.hello.again, cookies: second.cookies)
    #expect(back.refusal == .outdatedScript && back.frames.isEmpty)
    #expect(try await there.me(cookie) == "nobody -")
  }

  @Test func aClientThatSignsInAndStaysIsSignedOutToo() async throws {
    let page = try await TestPage(Club(), at: "/gate")
    page.followsPageLoads = false
    try await page.click(button: "Enter")
    try await page.click("#ask")
    #expect(try page.find("#ask").text == "ada")
    try await page.openTab(at: "/", user: "ada").click(button: "Leave")
    try await page.click("#ask")
    #expect(try page.find("#ask").text == "nobody")
  }

  @Test func aNodeThatMissedTheNoticeFindsOutFromTheStore() async throws {
    let (cluster, store) = (MemoryCluster(), MemorySessionStore())
    let here = try ClubHouse(store: store, cluster: cluster.link("a"))
    let there = try ClubHouse(store: store, cluster: cluster.link("b"))
    let cookie = try await here.signIn("ada")
    let page = try await there.paint("/members", cookies: cookie)
    let session = try #require(await there.connect(page.hello, cookies: page.cookies).session)

    cluster.set("b", isUp: false)
    _ = try await here.respond(.post, "/sign-out", cookies: cookie)
    await there.advance(by: .zero)
    #expect(!session.isClosed)
    cluster.set("b", isUp: true)
    #expect(
      try await there.scheduler.settle(until: { session.isClosed }, timeout: .seconds(600)))
  }

  @Test func aCopyOfTheCookieStaysDeadAfterARestart() async throws {
    let store = MemorySessionStore()
    let house = try ClubHouse(store: store)
    let (copy, bob) = (try await house.signIn("ada"), try await house.signIn("bob"))
    _ = try await house.respond(.post, "/sign-out", cookies: copy)
    let fresh = try await house.signIn("ada")

    let next = try ClubHouse(store: store)
    #expect(
      try await [next.me(copy), next.me(fresh), next.me(bob)] == ["nobody -", "ada -", "bob -"])
  }

  @Test func aStoreThatFailsIsReportedAndTheUserIsSignedOutAllTheSame() async throws {
    let store = ProbedStore()
    let house = try ClubHouse(store: store)
    let cookie = try await house.signIn("ada")
    store.health.withLock { $0 = .failing }
    #expect(try await house.me(cookie) == "ada -")
    let response = try await house.respond(.post, "/sign-out", cookies: cookie)
    #expect(response.setCookieField("weft-session")?.contains("Max-Age=0") == true)
    #expect(house.problems.withLock { $0 }.joined().contains("A sign-out was not stored"))
    #expect(try await house.me(cookie) == "nobody -")
  }

  @Test(arguments: ["ada", "eve", nil])
  func savedStateBelongsToOneSignIn(next: String?) async throws {
    let page = try await TestPage(Club(), at: "/", user: "ada")
    try await page.click(button: "Add")
    try await page.restart()
    #expect(try page.find("#count").text == "1")
    page.tab.keep(cookie: next.map(page.server.cookie(signingIn:)) ?? "weft-session=")
    try await page.restart()
    #expect(try page.find("#count").text == "0")
  }
}
