import Testing
import Weft

@testable import WeftApp
@testable import WeftInspector

@Suite(.timeLimit(.minutes(10)))
struct RecordingTests {
  @Test func stepsAreServedInAnyOrder() async throws {
    let shop = try InspectedShop()
    let log = Inspector.logPath(try shop.inspector.open(await savedLog(clicks: 3), name: "a"))
    for step in [1, 3, 3, 0, 2] {
      let page = try await shop.respond(to: "\(log)/\(step)")
      #expect(page.bodyText.contains("<output>\(step)</output>"))
      #expect(page.bodyText.contains("shop.css"))
      #expect(page.headers["Content-Security-Policy"]?.hasPrefix("sandbox") == true)
    }
    for step in ["4", "-1", "x", "\(Int.max)"] {
      #expect(try await shop.respond(to: "\(log)/\(step)").status == .notFound)
    }
  }

  @Test func onlyTheLastTabsToCloseAreKept() async throws {
    let shop = try InspectedShop(limits: .init(finishedLogs: 2))
    for url in ["/a", "/b", "/c"] {
      await shop.close(try #require(await shop.connect(to: url)))
      _ = await shop.listings { $0.first?.name == url && $0.first?.status == .closed }
    }
    #expect(shop.inspector.library.listings.map(\.name) == ["/c", "/b"])
  }

  @Test func aTabBeyondTheLimitGoesUnwatched() async throws {
    let shop = try InspectedShop(limits: .init(liveTabs: 1))
    let first = try #require(await shop.connect(to: "/a"))
    _ = await shop.listings { !$0.isEmpty }
    await shop.inspector.watch(
      WatchedTab(
        id: "b", header: PatchLog(url: "/b", start: 0), notes: AsyncStream { $0.finish() },
        snapshot: { _ in [] }))
    #expect(shop.inspector.library.listings.map(\.name) == ["/a"])
    await shop.close(first)
  }

  @Test func aFullLogStopsGrowingAndStaysReadable() async throws {
    let shop = try InspectedShop(limits: .init(logSize: 1000))
    let tab = try #require(await shop.connect(to: "/"))
    for number in 1...30 { await shop.click(in: tab, eventNumber: number) }
    await shop.close(tab)
    let listing = try #require(await shop.listings { $0.first?.status == .closed }.first)

    #expect(listing.warning == "Recording stopped at 1.0 kB. Use --record for longer visits.")
    #expect((2..<30).contains(listing.stepCount))
    let saved = try await shop.respond(to: Inspector.logPath(listing.id)).body
    #expect(try PatchLog(parsing: saved, name: "saved").stepCount == listing.stepCount)
  }
}
