import Testing
import WeftTesting

@testable import TestSupport

private enum Before {
  struct Panel: View {
    @State var count = 0

    var body: some View {
      p { "\(count)" }
      button { "Add" }.on(.click) { count += 1 }
    }
  }
}

private enum Wrapped {
  struct Panel: View {
    @State var count = 0

    var body: some View {
      p { "\(count)" }
      div { button { "Add" }.on(.click) { count += 1 } }
    }
  }
}

private enum Capped {
  struct Panel: View {
    @State var count = 0

    var body: some View {
      p { "\(count)" }
      button { "Add" }.on(.click) { count = min(count + 1, 2) }
    }
  }
}

private struct Stopwatch: View {
  @Environment(\.clock) var clock
  @State var marks: [String] = []

  var body: some View {
    p { marks.joined(separator: " ") }.task {
      while true {
        try await clock.sleep(for: .seconds(1))
        mark("tick")
      }
    }
    button { "Lap" }.on(.click) { mark("lap") }
  }

  private func mark(_ name: String) {
    marks.append("\(name)@\(clock.now.sinceOrigin.wholeMilliseconds % 10_000)")
  }
}

private struct Login: View {
  @State var password = ""
  @State var isIn = false

  var body: some View {
    form {
      input(.type(.password), .name("pin"), .value(password)).on(.input) { password = $0.value }
    }
    .on(.submit) { isIn = $0["pin"] == password && password.count == 7 }
    p { isIn ? "Welcome" : "Locked" }
  }
}

@Suite(.hidesExpectedFailures) struct ReplayTests {
  private let folder = ScratchFolder()

  private func threeClicks() async throws -> PatchLog {
    let page = try await TestPage { Before.Panel() }
    for _ in 1...3 { try await page.click("button") }
    return try page.log
  }

  @Test func framesGiveThePageAtAnyStep() async throws {
    let log = try PatchLog(contentsOfFile: folder.save(await threeClicks().bytes))
    #expect(try (0...3).map { try log.page(atStep: $0).find("p").text } == ["0", "1", "2", "3"])
  }

  @Test func eventsLeaveAPageToCarryOnFrom() async throws {
    let page = try await TestPage.replay(folder.save(threeClicks().bytes)) { Before.Panel() }
    try await page.click("button")
    #expect(page.text == "4 Add")
  }

  @Test func aSignedInVisitReplaysAsItsUser() async throws {
    struct Greeting: View {
      @Environment(\.session) var session
      var body: some View { session.user ?? "nobody" }
    }
    let path = try folder.save(await TestPage(user: "ada") { Greeting() }.log.bytes)
    #expect(try await TestPage.replay(path, user: "ada") { Greeting() }.text == "ada")
  }

  @Test func aLogThatShowsWhatIsRedactedTodayStillReplays() async throws {
    struct Revealed: View {
      @State var text = ""

      var body: some View {
        input(.name("pin"), .attribute("autocomplete", "new-password"), .value(text))
          .on(.input) { text = $0.value }
      }
    }
    let page = try await TestPage { Revealed() }
    try await page.type("hunter2", into: "input")
    let bytes = try page.log.bytes.replacing("[redacted:pin]".utf8, with: "hunter2".utf8)
    let replayed = try await TestPage.replay(folder.save(bytes)) { Revealed() }
    #expect(try replayed.find("input").value == "hunter2")
  }

  @Test func changedBehaviourFailsAtItsStep() async throws {
    let path = try folder.save(await threeClicks().bytes)
    let message = await failure {
      try await TestPage.replay(path) { Capped.Panel() }
    }
    #expect(message.hasPrefix(#"The page differs at step 3 (click on button "Add" → "#))
    #expect(message.contains("-   <p>3</p>\n+   <p>2</p>"))
  }

  @Test func wrappingMarkupDiffersAndHandlersAreStillFound() async throws {
    let path = try folder.save(await threeClicks().bytes)
    let message = await failure {
      try await TestPage.replay(path) { Wrapped.Panel() }
    }
    #expect(message.hasPrefix("The page differs at step 0 (first paint)"))
    #expect(message.contains("+   <div>"))
    #expect(message.hasSuffix("every event found its handler."))
  }

  @Test func aHandlerThatIsGoneStopsTheReplay() async throws {
    let path = try folder.save(await threeClicks().bytes)
    let message = await failure {
      try await TestPage.replay(path) { Tally() }
    }
    #expect(message.contains("The replay stops at step 1"))
    #expect(message.contains("no handler has that path today"))
  }

  @Test func timersAndClockReadsReproduce() async throws {
    let page = try await TestPage { Stopwatch() }
    try await page.advanceClock(by: .milliseconds(1250))
    try await page.click("button")
    try await page.advanceClock(by: .seconds(1))
    let replayed = try await TestPage.replay(folder.save(page.log.bytes)) { Stopwatch() }
    #expect(replayed.text == "tick@1000 lap@1250 tick@2000 Lap")
  }

  @Test func timersThatAreDueTogetherWakeInTheRecordedOrder() async throws {
    struct Race: View {
      let first: Int
      @Environment(\.clock) var clock
      @State var order = ""
      var body: some View {
        ForEach(0..<2) { runner in
          EmptyView().task {
            try await clock.sleep(for: .milliseconds(runner == first ? 100 : 101))
            order += "\(runner)"
          }
        }
        order
      }
    }
    let page = try await TestPage { Race(first: 1) }
    try await page.advanceClock(by: .seconds(1))
    #expect(try await TestPage.replay(folder.save(page.log.bytes)) { Race(first: 0) }.text == "10")

    // A real server renders once for timers that fire in the same turn of its loop.
    let lines = String(decoding: try page.log.bytes, as: UTF8.self).split(separator: "\n")
    let shared = lines.filter { !$0.contains(#""down":[2,"#) }.joined(separator: "\n")
      .replacing(#""down":[3,"#, with: #""down":[2,"#)
    #expect(
      try await TestPage.replay(folder.save(Array(shared.utf8))) { Race(first: 1) }.text == "10")
  }

  private struct Toast: View {
    var milliseconds: Int?
    var step = 1
    @Environment(\.clock) var clock
    @State var count = 0

    var body: some View {
      a { "\(count)" }.on(.click) {
        while let milliseconds {
          try await clock.sleep(for: .milliseconds(milliseconds))
          count += step
        }
      }
      hr().on(.click) {}
    }
  }

  private func visit(_ toast: Toast) async throws -> String {
    let page = try await TestPage { toast }
    try await page.click("a")
    try await page.advanceClock(by: .seconds(4))
    try await page.click("hr")
    return try folder.save(page.log.bytes)
  }

  @Test func aChangedOrNewTimerIsADifference() async throws {
    let path = try await visit(Toast(milliseconds: 1500))
    let shorter = await failure {
      try await TestPage.replay(path) { Toast(milliseconds: 1) }
    }
    #expect(shorter.contains("it slept 1500 ms, and today sleeps 1 ms"))

    let quiet = try await visit(Toast())
    let added = await failure {
      try await TestPage.replay(quiet) { Toast(milliseconds: 1500) }
    }
    #expect(added.contains("-   <a>0</a>\n+   <a>1</a>"))
  }

  @Test func stepsAreComparedWhileAHandlerSleeps() async throws {
    let path = try await visit(Toast(milliseconds: 1500))
    #expect(try await TestPage.replay(path) { Toast(milliseconds: 1500) }.text == "2")
    let message = await failure {
      try await TestPage.replay(path) { Toast(milliseconds: 1500, step: 1000) }
    }
    #expect(message.contains("+   <a>1000</a>"))
  }

  @Test func takesASubstituteForEachAttempt() async throws {
    let page = try await TestPage { Login() }
    for attempt in ["no", "hunter2"] {
      try await page.type(attempt, into: "input")
      try await page.submit("form")
    }
    let path = try folder.save(page.log.bytes)
    try await TestPage.replay(path, substitutes: ["pin": ["x", "1234567"]]) { Login() }
    let message = await failure {
      try await TestPage.replay(path, substitutes: ["pin": "1234567"]) { Login() }
    }
    #expect(message.contains("Redacted input was replayed with stand-ins"))
  }

  @Test func takesServices() async throws {
    let page = try await TestPage {
      $0.quote = { "live" }
    } content: {
      QuoteView()
    }
    try await page.click("button")
    let path = try folder.save(page.log.bytes)
    try await TestPage.replay(path) {
      $0.quote = { "live" }
    } content: {
      QuoteView()
    }
    let message = await failure {
      try await TestPage.replay(path) { QuoteView() }
    }
    #expect(message.contains("+   <p>default</p>"))
  }

  @Test func takesSubstitutesForRedactedValues() async throws {
    let page = try await TestPage { Login() }
    try await page.type("hunter2", into: "input")
    try await page.submit("form")
    let path = try folder.save(page.log.bytes)
    let replayed = try await TestPage.replay(path, substitutes: ["pin": "1234567"]) { Login() }
    #expect(replayed.text == "Welcome")
    let message = await failure {
      try await TestPage.replay(path) { Login() }
    }
    #expect(message.hasSuffix(#"Pass one to use in its place, as substitutes: ["pin": "…"]."#))
  }

  @Test func aLogThatIsCutOffReplaysUpToThere() async throws {
    let path = try folder.save(await threeClicks().bytes.dropLast(5))
    #expect(try await TestPage.replay(path) { Before.Panel() }.text == "3 Add")
  }

  @Test func aLogWithNothingToReplayFails() async throws {
    let path = try folder.save(await threeClicks().bytes.prefix { $0 != 0x0A })
    let messages = [
      await failure {
        try await TestPage.replay(path) { Before.Panel() }
      },
      await failure {
        try await TestPage.replay("absent") { Before.Panel() }
      },
    ]
    #expect(messages[0] == "The log has no steps to replay.")
    #expect(messages[1].contains("/Logs/PatchLogs/absent.jsonl: there is no such file"))
  }
}
