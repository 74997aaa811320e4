import Testing
import WeftTesting

@testable import TestSupport

/// Counts, by hand and once a second, and says when it reaches two.
private struct Count: Logic, Equatable {
  let name: String
  let journal: Journal
  @State var value = 0
  @Environment(\.clock) var clock

  enum Output { case reachedTwo }

  func render(in context: Context) -> (value: Int, add: () -> Void) {
    journal.add(name)
    func add() {
      value += 1
      if value == 2 { context.send(.reachedTwo) }
    }
    context.task {
      defer { journal.add("\(name) ended") }
      while true {
        try await clock.sleep(for: .seconds(1))
        add()
      }
    }
    return (value, add)
  }
}

private struct Counts: Logic, Equatable {
  typealias Output = String
  let names: [String]
  let journal: Journal
  var prefix = ""

  func render(in context: Context) -> [(value: Int, add: () -> Void)] {
    journal.add("all")
    return names.map { name in
      context.render(Count(name: name, journal: journal), key: name) { _ in
        context.send(prefix + name)
      }
    }
  }
}

private struct Total: Logic {
  let journal: Journal
  @State var winner = "nobody"

  func render(in context: Context) -> (text: String, add: () -> Void) {
    let counts = context.render(Counts(names: ["a", "b"], journal: journal)) { winner = $0 }
    return ("\(counts.map(\.value).reduce(0, +)) \(winner)", counts[0].add)
  }
}

@Suite(.hidesExpectedFailures) struct LogicTests {
  let journal = Journal()

  @Test func aChildsChangeRendersItsAncestorsOnceAndSkipsItsSiblings() async throws {
    let total = try await TestLogic(Total(journal: journal))
    #expect(journal.take() == ["all", "a", "b"])
    try await total.act { $0.add() }
    #expect(total.rendering.text == "1 nobody")
    #expect(journal.take() == ["all", "a"])
    try await total.act { $0.add() }
    #expect(total.rendering.text == "2 a")
    #expect(journal.take() == ["all", "a"])
  }

  @Test func aSkippedChildReachesTheLatestHandler() async throws {
    let counts = try await TestLogic(Counts(names: ["a"], journal: journal))
    try await counts.act { $0[0].add() }
    _ = journal.take()
    try await counts.update(Counts(names: ["a"], journal: journal, prefix: "new "))
    #expect(journal.take() == ["all"])
    try await counts.act { $0[0].add() }
    #expect(counts.outputs == ["new a"])
  }

  @Test func stateAndTasksFollowTheKeyAndEndWhenItIsLeftOut() async throws {
    let counts = try await TestLogic(Counts(names: ["a", "b"], journal: journal))
    try await counts.act { $0[0].add() }
    try await counts.update(Counts(names: ["b", "a"], journal: journal))
    try await counts.advanceClock(by: .seconds(1))
    #expect(counts.rendering.map(\.value) == [1, 2])
    #expect(counts.outputs == ["a"])

    let gone = counts.rendering[0]
    _ = journal.take()
    try await counts.update(Counts(names: ["a"], journal: journal))
    #expect(journal.take() == ["all", "b ended"])
    try await counts.act { _ in for _ in 0..<2 { gone.add() } }
    #expect(counts.outputs.isEmpty)
    try await counts.update(Counts(names: ["b", "a"], journal: journal))
    #expect(counts.rendering.map(\.value) == [0, 2])
  }

  @Test func aTaskRestartsWithItsIDAndEndsWhenLeftOut() async throws {
    struct Search: Logic {
      typealias Output = String
      let query: String?
      @Environment(\.clock) var clock
      func render(in context: Context) {
        guard let query else { return }
        context.task(id: query) {
          try await clock.sleep(for: .seconds(2))
          if query.isEmpty { throw Oops() }
          context.send(query)
        }
      }
    }
    let search = try await TestLogic(Search(query: "a"))
    for (query, found): (String?, [String]) in [("b", []), ("b", ["b"]), ("c", []), (nil, [])] {
      try await search.update(Search(query: query))
      try await search.advanceClock(by: .seconds(1))
      #expect(search.outputs == found)
    }
    try await search.update(Search(query: ""))
    await expectFailure("The unit threw Oops") { try await search.advanceClock(by: .seconds(2)) }
  }

  @Test func aDuplicateKeyIsReportedAndBothKeepTheirState() async throws {
    let counts = try await TestLogic(Counts(names: ["a"], journal: journal))
    await expectFailure("Counts renders Count twice with the key") {
      try await counts.update(Counts(names: ["a", "a"], journal: journal))
    }
    try await counts.act { $0[1].add() }
    #expect(counts.rendering.map(\.value) == [0, 1])
  }

  @Test func aUnitThatChangesStateOnEveryRenderIsCutOff() async throws {
    struct Restless: Logic {
      @State var count = 0
      func render(in context: Context) { count += 1 }
    }
    await expectFailure("Restless changes state on every render") {
      _ = try await TestLogic(Restless())
    }
  }

  @Test func aViewShowsAUnitAndTakesItsOutputs() async throws {
    let outputs = Journal()
    let page = try await TestPage {
      Stages(true, false) { isShown in
        if isShown {
          LogicView(Counts(names: ["a"], journal: journal)) { counts in
            button(.id("add")) { "\(counts[0].value)" }.on(.click, perform: counts[0].add)
          }
          .onOutput(perform: outputs.add)
        }
      }
    }
    try await page.click("#add")
    try await page.advanceClock(by: .seconds(1))
    #expect(page.text == "2")
    #expect(outputs.take() == ["a"])
    try await page.click("#next")
    #expect(journal.take().last == "a ended")
  }

  @Test func aChangeOfEnvironmentReachesASkippedUnit() async throws {
    struct Reader: Logic, Equatable {
      @Environment(\.word) var word
      func render(in context: Context) -> String { word }
    }
    struct Outer: Logic, Equatable {
      func render(in context: Context) -> String { context.render(Reader()) }
    }
    let page = try await TestPage {
      Stages("one", "two") { LogicView(Outer()) { $0 }.environment(\.word, $0) }
    }
    try await page.click("#next")
    #expect(page.text == "two")
  }

  @Test func unitsHaveStablePathsAndShowInSnapshots() throws {
    let scheduler = TestScheduler()
    let reconciler = scheduler.run {
      Reconciler(
        LogicView(Total(journal: journal)) { _ in Tally(id: "t") }, renderer: TestRenderer(),
        scheduler: scheduler
      ) { Issue.record($0) }
    }
    #expect(
      reconciler.tree.statePaths == [
        "LogicView/Tally.count", "LogicView/Total.winner", "LogicView/Total/Counts/Count[a].value",
        "LogicView/Total/Counts/Count[b].value",
      ])
    let counts = try #require(reconciler.tree.snapshot().first?.children.last?.children.first)
    #expect(counts.children.map(\.key) == ["a", "b"])
    #expect(counts.children.flatMap(\.state).map(\.value) == ["0", "0"])
  }

  @Test func aHostReportsEachBatchOfChangesOnceAndStopsWhenReleased() {
    let scheduler = TestScheduler()
    var seen: [String] = []
    var host: LogicHost<Count>? = scheduler.run {
      LogicHost(Count(name: "a", journal: journal), scheduler: scheduler) { Issue.record($0) }
    }
    host?.onChange = { seen.append("\($0.value)") }
    host?.onOutput = { seen.append("\($0)") }
    scheduler.run { for _ in 0..<3 { host?.rendering.add() } }
    #expect(seen == ["reachedTwo", "3"])
    scheduler.run { host = nil }
    #expect(journal.take().last == "a ended")
  }

  @Test func unmountingFreesStateThatARenderingCaptured() async throws {
    struct Holder: Logic {
      @State var journal = Journal()
      func render(in context: Context) -> () -> Journal {
        { withExtendedLifetime(context) { journal } }
      }
    }
    struct Parent: Logic {
      let isShown: Bool
      func render(in context: Context) -> (() -> Journal)? {
        isShown ? context.render(Holder()) : nil
      }
    }
    let parent = try await TestLogic(Parent(isShown: true))
    weak let held = parent.rendering?()
    #expect(held != nil)
    try await parent.update(Parent(isShown: false))
    #expect(held == nil)
  }
}

extension EnvironmentValues {
  private enum WordKey: EnvironmentKey { static let defaultValue = "" }

  fileprivate var word: String {
    get { self[WordKey.self] }
    set { self[WordKey.self] = newValue }
  }
}
