import Testing
import WeftTesting

@testable import TestSupport

private struct Choice: View, Equatable {
  let id: Int
  let journal: Journal
  @Output<Int> var send

  var body: some View {
    journal.render("choice \(id)")
    button(.id("c\(id)")) {}.on(.click) { send(id) }
  }
}

@Suite(.hidesExpectedFailures) struct OutputTests {
  let journal = Journal()

  @Test func aSkippedChildReachesTheLatestHandler() async throws {
    let page = try await TestPage {
      Stages("first", "second") { stage in
        Choice(id: 1, journal: journal).onOutput { (id: Int) in journal.add("\(stage) \(id)") }
      }
    }
    try await page.click("#next")
    try await page.click("#c1")
    #expect(journal.take() == ["choice 1", "second 1"])
  }

  @Test func oneHandlerServesAThousandRowsAndNoneRendersAgain() async throws {
    struct Rows: View {
      let journal: Journal
      @State var ids = Array(0..<1000)
      var body: some View {
        ForEach(ids, id: \.self) { Choice(id: $0, journal: journal) }
          .onOutput { (id: Int) in ids.removeAll { $0 == id } }
      }
    }
    let page = try await TestPage { Rows(journal: journal) }
    #expect(journal.take().count == 1000)
    try await page.click("#c500")
    #expect(journal.take().isEmpty)
    #expect(try page.findAll("button").count == 999)
    #expect(try page.findAll("#c500").isEmpty)
  }

  @Test func theNearestHandlerOfTheTypeTakesItAndMayPassItOn() async throws {
    struct Middle: View {
      let journal: Journal
      @Output<Int> var send
      var body: some View {
        Choice(id: 1, journal: journal)
          .onOutput { (text: String) in journal.add(text) }
          .onOutput { (id: Int) in send(id * 10) }
        Choice(id: 2, journal: journal)
      }
    }
    let page = try await TestPage {
      Middle(journal: journal).onOutput { (id: Int) in journal.add("top \(id)") }
    }
    _ = journal.take()
    try await page.click("#c1")
    try await page.click("#c2")
    #expect(journal.take() == ["top 10", "top 2"])
  }

  @Test func anAsyncHandlerRunsAndItsErrorReachesTheBoundary() async throws {
    struct Slow: View {
      let journal: Journal
      @State var status = "idle"
      @Environment(\.clock) var clock
      var body: some View {
        status
        Choice(id: 1, journal: journal).onOutput { (_: Int) in
          status = "busy"
          try await clock.sleep(for: .seconds(1))
          throw Oops()
        }
      }
    }
    let page = try await TestPage {
      ErrorBoundary {
        Slow(journal: journal)
      } fallback: { _, _ in
        "failed"
      }
    }
    try await page.click("#c1")
    #expect(page.text == "busy")
    try await page.advanceClock(by: .seconds(1))
    #expect(page.text == "failed")
  }

  @Test func aHandlerThatOutlastsItsViewCanStillSend() async throws {
    struct Late: View {
      @Output<String> var send
      @Environment(\.clock) var clock
      var body: some View {
        button { "Save" }.on(.click) {
          try await clock.sleep(for: .seconds(1))
          send("saved")
        }
      }
    }
    let page = try await TestPage {
      Stages(true, false) { if $0 { Late().onOutput(perform: journal.add) } }
    }
    try await page.click(button: "Save")
    try await page.click("#next")
    try await page.advanceClock(by: .seconds(1))
    #expect(journal.take() == ["saved"])
  }

  @Test func anOutputThatNothingTakesNamesItsView() async throws {
    let page = try await TestPage { Choice(id: 1, journal: journal) }
    await expectFailure("Choice sent an output of type Int") { try await page.click("#c1") }
  }

  @Test func unmountingFreesTheHandler() async throws {
    weak var captured: Journal?
    func makeHandler() -> (Int) -> Void {
      let log = Journal()
      captured = log
      return { log.add("\($0)") }
    }
    let page = try await TestPage {
      Stages(true, false) {
        if $0 { Choice(id: 1, journal: journal).onOutput(perform: makeHandler()) }
      }
    }
    #expect(captured != nil)
    try await page.click("#next")
    #expect(captured == nil)
  }
}
