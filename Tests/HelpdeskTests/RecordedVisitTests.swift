import Foundation
import Testing
import WeftTesting

@testable import Helpdesk

/// To record the visit again: `WEFT_RECORD=1 pytest Tests/Browser/test_helpdesk.py -k comment`.
@Suite struct RecordedVisitTests {
  /// In Chromium, Agent 1 had a ticket open, received a comment of Agent 2's, and answered it.
  @Test func aSignedInVisitReceivesAnotherAgentsComment() async throws {
    let desk = try await Desk()
    let page = try await TestPage.replay(
      "comment", in: Helpdesk(), user: "agent1", startsUp: false
    ) { $0.store = Recorded(desk.store) }

    #expect(try page.texts(Desk.authors) == ["Agent 2", "Agent 1"])
    #expect(try page.texts(Desk.comments) == ["Is this <b>yours</b>?", "Yes, I have it."])
    // The store's answers came from the log, so nothing was written.
    #expect(try await desk.store.comments(on: 7).isEmpty)
  }

  @Test func aVisitReplaysWithNoDatabase() async throws {
    let desk = try await Desk()
    let page = try await desk.open("/tickets")
    try await page.click(link: "Board")
    try await page.goBack()
    let ticket = try #require(await desk.store.listing(for: TicketQuery()).tickets.first)
    try await page.click("a.weft-link[href='\(ticket.path)']")
    try await page.advanceClock(by: .seconds(10))
    try await page.type("On it.", into: .label("Comment"))
    try await page.click(button: "Add comment")
    let file = URL.temporaryDirectory.appending(path: "helpdesk-\(UUID()).jsonl")
    try Data(page.log.bytes).write(to: file)
    defer { try? FileManager.default.removeItem(at: file) }

    // Any use of this store would throw.
    let replayed = try await TestPage.replay(
      file.path, in: Helpdesk(), user: "agent1", startsUp: false
    ) {
      $0.store = Recorded(Store(path: file.path + "/absent.sqlite"))
    }
    #expect(replayed.text.contains("On it.") && replayed.text == page.text)
  }
}
