import Testing
import WeftCrypto

@testable import TestSupport
@testable import WeftTesting

@Suite struct ClusterTests {
  let cluster = MemoryCluster()
  let numbers = Topic<Int>("numbers")
  let seconds = Locked(0)

  /// A node whose heartbeats are the test's to make.
  private func node(_ name: String) async throws -> (page: TestPage, hub: SharingHub) {
    var hub: SharingHub?
    let page = try await TestPage(LobbyApp(), at: "/\(name)/1") { environment in
      environment.cluster = cluster.link(name)
      environment.clock = EnvironmentClock(
        now: { [seconds] in .init(sinceOrigin: .seconds(seconds.withLock { $0 })) },
        sleep: { _ in throw CancellationError() })
      hub = environment.values.sharing
    }
    return (page, try #require(hub))
  }

  @Test func messagesCrossNodesOnce() async throws {
    let (ada, bob) = (try await node("ada").page, try await node("bob").page)
    try await ada.click(button: "Publish")
    for message in cluster.sent.withLock({ $0 }) { cluster.deliver(message) }
    #expect(try await ada.settledText(of: "output") == "1 2 3")
    #expect(try await bob.settledText(of: "output") == "1 2 3")
  }

  @Test func allIsSealedAndATopicGoesOnlyWhereItHasSubscribers() async throws {
    let (ada, bob) = (try await node("ada"), try await node("bob"))
    let before = cluster.channels(of: "bob")
    try await ada.page.click(button: "Publish")
    #expect(try await bob.page.settledText(of: "output") == "1 2 3")
    for message in cluster.sent.withLock({ $0 }) {
      let text = String(decoding: message, as: UTF8.self)
      #expect(!text.contains("numbers") && !text.contains("lobby"))
    }
    try await bob.page.visit("/post")
    try await bob.page.settle()
    bob.hub.beat()
    #expect(cluster.channels(of: "bob").isStrictSubset(of: before))
  }

  @Test func aNewNodeLearnsEveryoneAndOneThatShutsDownLeaves() async throws {
    let (ada, bob) = (try await node("ada").page, try await node("bob").page)
    #expect(try bob.log.page(atStep: 0).find("#members").text == "ada:1")
    #expect(try await ada.settledText(of: "#members") == "ada:1 bob:1")
    let twin = try await bob.openTab(at: "/ada/2")
    #expect(try await ada.settledText(of: "#members") == "ada:2 bob:1")

    try await bob.close()
    #expect(try await ada.settledText(of: "#members") == "ada:1")
    #expect(try ada.find("#changes").text == "+ada +bob -bob")
    try await twin.close()
  }

  @Test func aSilentNodeIsForgottenAndAnOutageHeals() async throws {
    let (ada, bob) = (try await node("ada"), try await node("bob"))
    cluster.set("bob", isUp: false)
    try await bob.page.publish(1, to: numbers)
    let cy = try await bob.page.openTab(at: "/cy/1")
    #expect(try bob.page.find("output").text == "1")

    for (time, members) in [(5, "ada:1 bob:1"), (6, "ada:1")] {
      seconds.withLock { $0 = time }
      for hub in [ada.hub, bob.hub] { hub.beat() }
      #expect(try await ada.page.settledText(of: "#members") == members)
    }

    cluster.set("bob", isUp: true)
    try await bob.page.publish(2, to: numbers)
    #expect(try await ada.page.settledText(of: "output") == "! 2")
    #expect(try ada.page.find("#members").text == "ada:1 bob:1 cy:1")
    #expect(try await cy.settledText(of: "#members") == "ada:1 bob:1 cy:1")
  }

  @Test func heartbeatsFollowTheAppsClock() async throws {
    let page = try await TestPage(LobbyApp(), at: "/ada/1") { $0.cluster = cluster.link("ada") }
    let clock = page.server.clock
    for _ in 0..<2 {
      try await page.wait { clock.nextDeadline == clock.now + .seconds(2) }
      cluster.sent.withLock { $0 = [] }
      try await page.advanceClock(by: .seconds(2))
      try await page.wait { cluster.sent.withLock { !$0.isEmpty } }
      #expect(cluster.openedMessages.map { $0.contains("heartbeat") } == [true])
    }
  }

  @Test func whatDoesNotDecodeIsLoggedAndSkipped() async throws {
    let page = try await node("ada").page
    page.allowsErrors = true
    let bodies = [
      #"{"news":{}}"#, #"{"message":{"topic":"numbers","json":"[]"}}"#,
      #"{"presence":{"one":{"place":{"room":"lobby","key":"x"},"#
        + #""entry":{"milliseconds":0,"metadata":"1"}}}}"#,
      #"{"message":{"topic":"numbers","json":"5"}}"#,
    ]
    cluster.deliver([0xFF, 0x00])
    for (index, body) in bodies.enumerated() {
      let json =
        #"{"node":"old","number":\#(index + 1),"commonCount":0,"isCommon":false,"body":\#(body)}"#
      cluster.deliver(MemoryCluster.key.seal(Array(json.utf8), context: "cluster"))
    }
    #expect(try await page.settledText(of: "output") == "5")
    #expect(try page.find("#members").text == "ada:1")
    // The member is skipped both in the list and as a join. What no key opens is only a warning.
    #expect(page.errors.count == 4)
  }
}
