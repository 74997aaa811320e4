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
    ) { $0.store = desk.store }

    #expect(try page.texts(Desk.authors) == ["Agent 2", "Agent 1"])
    #expect(try page.texts(Desk.comments) == ["Is this <b>yours</b>?", "Yes, I have it."])
    // The other agent's comment came from the log, while this agent's handler ran again.
    #expect(try await desk.store.comments(on: 7).map(\.text) == ["Yes, I have it."])
  }
}
