import Foundation
import Testing
import WeftTesting

@testable import TestSupport

private struct Ticker: View {
  let name: String
  let period: Int
  let journal: Journal
  @Environment(\.clock) var clock

  var body: some View {
    p { name }.task {
      while true {
        try await clock.sleep(for: .seconds(period))
        journal.add("\(name)\(clock.now.sinceOrigin.components.seconds % 60)")
      }
    }
  }
}

private struct SlowSave: View {
  @Environment(\.clock) var clock
  @State var status = "new"

  var body: some View {
    button { status }.on(.click) {
      try await clock.sleep(for: .seconds(2))
      status = "saved"
    }
  }
}

private struct Feed: View {
  let lines: AsyncStream<String>
  @State var last = "none"

  var body: some View {
    p { last }.task { for await line in lines { last = line } }
  }
}

private actor Database {
  private let executor = BlockingExecutor()
  nonisolated var unownedExecutor: UnownedSerialExecutor { executor.asUnownedSerialExecutor() }

  func read() -> String { "row" }

  func report() async -> String {
    // Long enough that a page which does not wait for this is seen to be early.
    await offload { Thread.sleep(forTimeInterval: 0.02) }
    return "report"
  }
}

@Suite(.hidesExpectedFailures) struct TimeTests {
  @Test func anActionWaitsForBlockingWorkThatStartsMore() async throws {
    struct Report: View {
      let database = Database()
      @State var text = ""
      var body: some View {
        button { text }.on(.click) { text = await database.read() + database.report() }
      }
    }
    let page = try await TestPage { Report() }
    try await page.click("button")
    #expect(page.text == "rowreport")
  }

  @Test func sleepersWakeInOrderAtTheirOwnTimes() async throws {
    let journal = Journal()
    let page = try await TestPage {
      Ticker(name: "a", period: 2, journal: journal)
      Ticker(name: "b", period: 3, journal: journal)
    }
    try await page.advanceClock(by: .milliseconds(1999))
    #expect(journal.take() == [])
    try await page.advanceClock(by: .milliseconds(4001))
    #expect(journal.take() == ["a2", "b3", "a4", "b6", "a6"])
    try await page.close()
    try await page.advanceClock(by: .seconds(60))
    #expect(journal.take() == [])
  }

  @Test func aSleepingHandlerIsPending() async throws {
    let page = try await TestPage { SlowSave() }
    try await page.click("button")
    #expect(try page.find("button").isPending)
    try await page.advanceClock(by: .seconds(2))
    #expect(try !page.find("button").isPending)
    #expect(page.text == "saved")
  }

  @Test func anActionWaitsForBlockingWork() async throws {
    let database = Database()
    let page = try await TestPage {
      $0.quote = { await offload { "file " } + database.read() + offload { "!" } }
    } content: {
      QuoteView()
    }
    try await page.click("button")
    #expect(page.text == "file row! Fetch")
  }

  @Test func settlingPicksUpWhatTheTestFed() async throws {
    let (lines, feed) = AsyncStream.makeStream(of: String.self)
    let page = try await TestPage { Feed(lines: lines) }
    feed.yield("news")
    try await page.settle()
    #expect(page.patches == [.setText("news", in: "p")])
  }

  @Test func waitsForWorkOutOfItsSight() async throws {
    let page = try await TestPage {
      $0.quote = { await Task.detached { "far" }.value }
    } content: {
      QuoteView()
    }
    try await page.click("button")
    try await page.wait { page.text == "far Fetch" }
    let message = await failure {
      try await page.wait(timeout: .zero) { false }
    }
    #expect(message.contains("<p>far</p>"))
  }
}
