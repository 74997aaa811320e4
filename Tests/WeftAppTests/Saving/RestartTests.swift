import Testing

@testable import TestSupport
@testable import WeftTesting

private struct Score: View {
  @State var count = 0
  @State(saved: false) var unsaved = 0
  @State var untouched = 0
  @Environment(\.restoration) var restoration

  var body: some View {
    button { "Add" }.on(.click) {
      count += 1
      unsaved += 1
    }
    p {
      "\(count) \(unsaved) \(restoration.map { $0.mayHaveLostEvent ? "unsure" : "sure" } ?? "new")"
    }
  }
}

private struct Steps: Logic {
  @State var step = 0

  func render(in context: Context) -> (step: Int, next: () -> Void) { (step, { step += 1 }) }
}

@Observable private final class Draft: Codable {
  enum CodingKeys: String, CodingKey {
    case _title = "title"
    case _hidden = "hidden"
  }

  var title = ""
  var hidden = 0
}

private struct Mixture: View {
  @Coordinator var draft = Draft()
  @State var rows = ["a", "b"]

  var body: some View {
    input(.id("title")).bind($draft.title)
    button { "Hide" }.on(.click) { draft.hidden += 1 }
    button { "Reveal" }.on(.click) { draft.title = "\(draft.hidden)" }
    button { "Drop" }.on(.click) { rows = ["b"] }
    LogicView(Steps()) { steps in
      button(.id("step")) { "\(steps.step)" }.on(.click, perform: steps.next)
    }
    ForEach(rows, id: \.self) { row in div(.id(row)) { Score() } }
  }
}

private struct Loading: View {
  @State(saved: false) var isLoading = false
  @Environment(\.clock) var clock

  var body: some View {
    div { if !isLoading { Score() } }.task {
      isLoading = true
      try await clock.sleep(for: .seconds(1))
      isLoading = false
    }
  }
}

private struct Members: App {
  var routes: some Routes {
    Layout { content in
      div(.id("frame")) { Score() }
      content
    } routes: {
      Page("/:id") { request in
        if request.cookie("user") == "banned" { throw HTTPError(.forbidden) }
        return div(.id("page")) { Score() }
      }
    }
  }
}

@Suite struct RestartTests {
  @Test func codableStateComesBackAndNoHandlerRunsAgain() async throws {
    let store = ProbedStore()
    let page = try await TestPage(environment: { $0.sessionStore = store }, content: { Score() })
    try await page.click(button: "Add")
    try await page.click(button: "Add")
    #expect(try page.find("p").text == "2 2 new")

    try await page.restart()
    #expect(try page.find("p").text == "2 0 sure")
    #expect(await store.cells == ["count": "2"])
    try await page.click(button: "Add")
    try await page.restart()
    #expect(try page.find("p").text == "3 0 sure")
    #expect(page.savingProblems.isEmpty)
  }

  @Test func unitsCoordinatorsAndRowsAreSavedUntilTheyUnmount() async throws {
    let store = ProbedStore()
    let page = try await TestPage(environment: { $0.sessionStore = store }, content: { Mixture() })
    try await page.type("Twill", into: "#title")
    try await page.click(button: "Hide")
    for target in ["#step", "#a button", "#b button", "#b button"] {
      try await page.click(TestQuery(stringLiteral: target))
    }
    try await page.restart()
    #expect(try page.find("#title").value == "Twill")
    #expect(try page.find("#step").text == "1")
    #expect(try page.findAll("p").map(\.text) == ["1 0 sure", "2 0 sure"])

    try await page.click(button: "Reveal")
    #expect(try page.find("#title").value == "1")
    try await page.click(button: "Drop")
    try await page.passSavingTime()
    #expect(await store.names.filter { $0.hasSuffix(".count") }.count == 1)
  }

  @Test func onlyChangedCellsAreWrittenWithinTheInterval() async throws {
    let store = ProbedStore()
    let page = try await TestPage(environment: { $0.sessionStore = store }, content: { Mixture() })
    try await page.click("#step")
    try await page.passSavingTime()
    try await page.click("#a button")
    try await page.click("#a button")
    try await page.passSavingTime()
    try await page.passSavingTime()
    let cells = store.writes.map { $0.values.keys.count { $0.hasPrefix("cell:") } }
    // The first event also saves the initial rows.
    #expect(cells.filter { $0 > 0 } == [2, 1])
    try await page.click("#a button")
    try await page.passSavingTime()
    let last = try #require(store.writes.last).values.filter { $0.key != "tab" }
    #expect(Array(last.values) == [Array("3".utf8)])
  }

  @Test func aViewThatWaitsForATaskStillFindsItsState() async throws {
    let page = try await TestPage { Loading() }
    try await page.advanceClock(by: .seconds(1))
    try await page.click(button: "Add")
    try await page.restart()
    #expect(try page.findAll("p").isEmpty)
    try await page.advanceClock(by: .seconds(1))
    #expect(try page.find("p").text == "1 0 sure")
  }

  @Test(arguments: ["weft-session=", "weft-browser=AAAAAAAAAAAAAAAAAAAAAA"])
  func anotherUserOrBrowserStartsFresh(cookie: String) async throws {
    let page = try await TestPage(Members(), at: "/1", user: "ada")
    try await page.click("#page button")
    try await page.restart()
    #expect(try page.find("#page p").text == "1 0 sure")
    page.tab.headers = ["Cookie": cookie]
    try await page.restart()
    #expect(try page.find("#page p").text == "0 0 sure")
  }

  @Test func aRestoreRunsTheGuards() async throws {
    let page = try await TestPage(Members(), at: "/1")
    page.tab.headers = ["Cookie": "user=banned"]
    let problem = await #expect(throws: Problem.self) { try await page.restart(meanwhile: {}) }
    #expect(problem?.message.contains("403") == true)
  }

  @Test func aPageAtAnotherPathSharesOnlyTheLayoutsState() async throws {
    let page = try await TestPage(Members(), at: "/1")
    try await page.click("#frame button")
    try await page.click("#page button")
    page.tab.arrive(at: "/2", history: .push)
    try await page.restart()
    #expect(try page.findAll("p").map(\.text) == ["1 0 sure", "0 0 sure"])

    // The visitor has left the other page, so its state is no loss.
    try await page.passSavingTime(.seconds(11))
    #expect(page.savingProblems.isEmpty && !page.wasToldOfLoss)
  }

  @Test func anIdleTabKeepsItsRecordAlive() async throws {
    let page = try await TestPage { Score() }
    try await page.click(button: "Add")
    try await page.passSavingTime(.seconds(5 * 3600))
    try await page.restart()
    #expect(try page.find("p").text == "1 0 sure")

    try await page.restart(meanwhile: { try await page.passSavingTime(.seconds(2 * 3600)) })
    #expect(try page.find("p").text == "0 0 sure")
  }
}
