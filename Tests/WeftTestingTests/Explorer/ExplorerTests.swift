import Foundation
import Testing

@testable import TestSupport
@testable import WeftTesting

@Suite(.hidesExpectedFailures) struct ExplorerTests {
  private func isNeverOversold(_ page: TestPage) -> Bool { !page.text.contains("-1 left") }

  /// Returns the explorer's report, the steps in it after the first page's link, and its log.
  private func explore(_ bug: PlantedBug) async throws -> (
    report: String, steps: [String], log: PatchLog
  ) {
    let report = await failure {
      try await TestPage.explore(Buggy(bug), at: "/", invariant: isNeverOversold)
    }
    let path = try #require(report.firstMatch(of: /Its patch log is (\S+)$/)).1
    let file = URL(filePath: String(path))
    let log = try PatchLog(contentsOfFile: file.path)
    // The path comes from a text, so neither call may delete a folder that has anything in it.
    unlink(file.path)
    rmdir(file.deletingLastPathComponent().path)
    let code = report.components(separatedBy: "\n\n").dropLast().last ?? ""
    let lines = code.split(separator: "\n").map {
      String($0.dropFirst(2).trimmingPrefix("try await "))
    }
    #expect(
      lines.starts(with: [
        #"let page = try await TestPage(Buggy(), at: "/")"#,
        #"page.click(.role("link", name: "Work"))"#,
      ]), "\(report)")
    return (report, Array(lines.dropFirst(2)), log)
  }

  @Test(arguments: PlantedBug.allCases) func findsAndShrinks(bug: PlantedBug) async throws {
    let (report, steps, _) = try await explore(bug)
    let threw = "The page threw Mishap"
    func click(_ name: String) -> String { ".click(button: \"\(name)\")" }
    // Where more than one way is as short, only a part of a step is given.
    let expected: (cause: String, steps: [String]) =
      switch bug {
      case .awkwardText: (threw, [".type(", click("Greet")])
      case .emptyList: ("The page trapped: ", [click("Pop"), click("Pop"), click("Pop")])
      case .duplicateKey: ("Tags has two rows with the key", [click("Add tag"), click("Add tag")])
      case .staleView:
        ("The patched page differs", [#".check(.label("In cents"))"#, ".expectFreshRender()"])
      case .lostState: ("A restart changed the page", [click("Buy"), ".expectSameAfterRestart()"])
      case .unnamedControl:
        (
          "A control has no accessible name",
          [#".select("Large", in: .label("Size"))"#, ".expectAccessibleNames()"]
        )
      case .secondTab:
        (
          "The invariant does not hold",
          [".openTab()", click("Book"), click("Book"), "invariant(page)"]
        )
      case .lateTimer: (threw, [click("Delete"), click("Undo"), ".advanceClock("])
      case .back: (threw, [click("Send"), ".goBack()"])
      case .race: (threw, [".link.hold(.frames)", click("Next"), click("Next")])
      }
    #expect(report.hasPrefix(expected.cause), "\(report)")
    #expect(
      steps.count == expected.steps.count
        && zip(steps, expected.steps).allSatisfy { $0.contains($1) }, "\(report)")
  }

  @Test(arguments: PlantedBug.allCases) func passesOnceMended(bug: PlantedBug) async throws {
    let exploration = try await TestPage.explore(
      Buggy(bug, isMended: true), at: "/", steps: 150, invariant: isNeverOversold)
    #expect(exploration.pages.contains("/work"))
    #expect(exploration.unreachedHandlers.isEmpty)
  }

  @Test func theSavedLogFailsUntilTheBugIsMended() async throws {
    let folder = ScratchFolder()
    let path = try folder.save(await explore(.lateTimer).log.bytes)
    let message = await failure {
      try await TestPage.replay(path, in: Buggy(.lateTimer))
    }
    #expect(message.hasPrefix("The page threw Mishap"))
    try await TestPage.replay(path, in: Buggy(.lateTimer, isMended: true))
  }

  @Test func aSeedDecidesTheVisits() async throws {
    func steps(seed: UInt64) async throws -> [String] {
      try await TestPage.explore(
        Buggy(.duplicateKey, isMended: true), at: "/", seed: seed, steps: 60
      ).steps
    }
    let first = try await steps(seed: 7)
    #expect(try await steps(seed: 7) == first)
    #expect(try await steps(seed: 8) != first)
  }

  @Test func saysWhichHandlersItNeverReached() async throws {
    struct Console: View {
      var body: some View {
        button { "Safe" }.on(.click) {}
        button(.id("wipe")) { "Wipe" }.on(.click) { throw Mishap() }
        ForEach([7, 8], id: \.self) { _ in button(.disabled(true)) { "Locked" }.on(.click) {} }
      }
    }
    let exploration = try await TestPage.explore(
      SingleViewApp(Console()), at: "/", steps: 20, avoiding: ["#wipe"])
    #expect(exploration.reachedHandlers == ["Console@click"])
    #expect(exploration.unreachedHandlers == ["Console/ForEach[*]@click", "Console@click#2"])
  }

  @Test func aCheckCanBeLeftOut() async throws {
    let exploration = try await TestPage.explore(
      Buggy(.unnamedControl), at: "/work", steps: 30, checks: .all.subtracting(.accessibleNames))
    #expect(exploration.reachedHandlers.contains { $0.hasSuffix("Sizes/if[true]@click") })
  }
}

@Test func anOpenSheetOrMenuIsNoChangeAtARestart() async throws {
  struct Desk: View {
    @State var isAdding = false
    @State var name = ""

    var body: some View {
      Menu("More") { Button("New") { isAdding = true } }
        .sheet(isPresented: $isAdding) { TextField("Name", text: $name.validated(.required)) }
    }
  }
  let page = try await TestPage { Desk() }
  try await page.click(button: "More")
  try await page.expectSameAfterRestart()
  try await page.click(button: "More")
  try await page.click(menuItem: "New")
  try await page.expectSameAfterRestart()
  #expect(try page.findAll(.role("alert")).isEmpty && page.focused?["type"] == "text")
}

@Test func dataThatLoadsAgainIsNoChangeAtARestart() async throws {
  struct Stock: View {
    @State(saved: false) var text = "Loading"
    @Environment(\.clock) var clock

    var body: some View {
      Text(text).task {
        try await clock.sleep(for: .seconds(2))
        text = "Flax"
      }
    }
  }
  let page = try await TestPage { Stock() }
  try await page.advanceClock(by: .seconds(2))
  try await page.expectSameAfterRestart()
  #expect(page.text == "Flax")
}
