import Testing

@testable import WeftApp
@testable import WeftTesting

@Suite struct PresenceTests {
  @Test func aKeyIsOneMemberHoweverManyTabsItHas() async throws {
    let bob = try await TestPage(LobbyApp(), at: "/bob/1")
    let first = try await bob.openTab(at: "/ada/2")
    let second = try await bob.openTab(at: "/ada/1")
    #expect(try bob.find("#members").text == "ada:1 bob:1")
    #expect(try second.log.page(atStep: 0).find("#members").text == "ada:2 bob:1")

    try await second.close()
    #expect(try bob.find("#members").text == "ada:2 bob:1")
    try await first.close()
    #expect(try bob.find("#members").text == "bob:1")
    #expect(try bob.find("#changes").text == "+bob +ada -ada")
  }

  @Test func aDisconnectedTabLeavesAfterAGraceAndComesBack() async throws {
    let bob = try await TestPage(LobbyApp(), at: "/bob/1")
    let ada = try await bob.openTab(at: "/ada/1")
    func stay(connected: Bool, for duration: Duration) async throws -> String {
      ada.withSession { $0.bridge.service(Connectivity.self)?.isConnected.value = connected }
      try await ada.advanceClock(by: duration)
      return try bob.find("#changes").text
    }
    #expect(try await stay(connected: false, for: .milliseconds(2_999)) == "+bob +ada")
    #expect(try await stay(connected: true, for: .seconds(10)) == "+bob +ada")
    #expect(try await stay(connected: false, for: .seconds(3)) == "+bob +ada -ada")
    #expect(try await stay(connected: true, for: .zero) == "+bob +ada -ada +ada")
  }

  @Test func eachKindOfSharingMakesAPageLive() async throws {
    let pages = [
      try await TestPage { "".present(in: LobbyApp.lobby, metadata: "") },
      try await TestPage { PresenceReader(LobbyApp.lobby, select: \.count) { "\($0)" } },
      try await TestPage { "".onReceive(Topic<Int>("numbers")) { _ in } },
    ]
    #expect(pages.map(\.isLive) == [true, true, true])
  }
}
