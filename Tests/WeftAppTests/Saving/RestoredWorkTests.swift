import Testing

@testable import TestSupport
@testable import WeftApp
@testable import WeftTesting

private struct Draft: View {
  @State var draft = ""
  @State var lines: [String] = []
  @State(saved: false) var author = ""
  @AppStorage("visits") var visits = 0
  @Environment(\.clock) var clock

  var body: some View {
    input().bind($draft)
    p { "\(draft) \(lines) \(author) \(visits)" }
      .onAppear {
        lines.append("fee")
        visits += 1
      }
      .task {
        try await clock.sleep(for: .seconds(1))
        draft = "loaded"
        author = "Ada"
      }
  }
}

private struct Saving: View {
  var journal = Journal()
  var checkpoints = false
  @State var steps: [String] = []
  @State var isSaving = false
  @Environment(\.clock) var clock
  @Environment(\.checkpoint) var checkpoint

  var body: some View {
    button { "Save" }.on(.click) {
      steps.append("begun")
      if checkpoints { try await checkpoint() }
      isSaving = true
      defer { isSaving = false }
      try await clock.sleep(for: .seconds(2))
      journal.add("saved")
    }
    button { "Note" }.on(.click) { steps.append("note") }
    p { "\(steps.joined(separator: " ")) \(isSaving)" }
  }
}

private struct Chores: View {
  struct Chore: View {
    let name: String
    @State var isDone = false
    var body: some View { Toggle(name, isOn: $isDone) }
  }

  @State(saved: false) var names: [String] = []
  @Environment(\.clock) var clock

  var body: some View {
    div { ForEach(names, id: \.self) { Chore(name: $0) } }.task {
      try await clock.sleep(for: .seconds(1))
      names = ["Dust", "Sweep"]
    }
  }
}

@Suite struct RestoredWorkTests {
  @Test func finishedEffectsRefillWhatIsNotSavedAndLeaveTheRest() async throws {
    let page = try await TestPage { Draft() }
    try await page.advanceClock(by: .seconds(1))
    try await page.type("edited", into: "input")
    for _ in 0..<2 {
      try await page.restart()
      try await page.advanceClock(by: .seconds(1))
      #expect(try page.find("p").text == #"edited ["fee"] Ada 1"#)
    }
  }

  @Test func aTaskThatWasRunningStartsAgain() async throws {
    let page = try await TestPage { Draft() }
    try await page.restart()
    try await page.advanceClock(by: .seconds(1))
    #expect(try page.find("p").text == #"loaded ["fee"] Ada 1"#)
  }

  @Test(arguments: [(false, "note false"), (true, "begun note false")])
  func aHandlerThatIsCutShortIsUndoneBackToItsCheckpoint(checkpoints: Bool, text: String)
    async throws
  {
    let page = try await TestPage { Saving(checkpoints: checkpoints) }
    try await page.click(button: "Save")
    try await page.click(button: "Note")
    try await page.passSavingTime()
    #expect(try page.find("p").text == "begun note true")
    try await page.restart()
    #expect(try page.find("p").text == text && page.wasToldOfLoss)
  }

  @Test func whatAHandlerSetCountsOnceItEnds() async throws {
    let page = try await TestPage { Saving() }
    try await page.click(button: "Save")
    try await page.passSavingTime()
    try await page.advanceClock(by: .seconds(2))
    try await page.restart()
    #expect(try page.find("p").text == "begun false" && !page.wasToldOfLoss)
  }

  @Test func aStopWaitsForTheHandlerOfATabThatHasClosed() async throws {
    let journal = Journal()
    let first = try await TestPage { Saving(journal: journal) }
    let page = try await first.openTab()
    try await page.click(button: "Save")
    try await page.close()
    var hasStopped = false
    let host = try #require(first.server.host)
    SchedulerExecutor(first.server.scheduler).start {
      await host.stop()
      hasStopped = true
    }
    try await first.passSavingTime(.seconds(2))
    #expect(!hasStopped)
    first.server.clock.advance(by: .seconds(2), on: first.server.scheduler)
    try await first.passSavingTime()
    #expect(hasStopped && journal.take() == ["saved"])
  }

  @Test func aTickedRowThatATaskBringsBackIsNoLoss() async throws {
    let page = try await TestPage { Chores() }
    try await page.advanceClock(by: .seconds(1))
    try await page.check(.label("Sweep"))
    try await page.restart()
    #expect(!page.wasToldOfLoss)
    try await page.advanceClock(by: .seconds(1))
    #expect(try page.findAll("input").map(\.isChecked) == [false, true] && !page.wasToldOfLoss)
    try await page.passSavingTime(.seconds(30))
    try await page.settle()
    #expect(!page.wasToldOfLoss && page.savingProblems.isEmpty)
  }

  @Test func tabsWithRunningTasksWaitForNoTimerToBeRestored() async throws {
    let first = try await TestPage { Draft() }
    var pages = [first]
    for _ in 0..<RestoreQueue.width { pages.append(try await first.openTab()) }
    try await first.server.stop()
    try await first.server.start(first.runningApp().app, startsUp: false) { _ in }
    for page in pages {
      page.closeSocket()
      try page.openSocket()
    }
    await first.server.scheduler.settle()
    #expect(pages.allSatisfy { $0.socket?.hasAnswer == true })
  }
}
