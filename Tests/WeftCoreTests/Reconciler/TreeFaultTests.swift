import Testing
import WeftTesting

@testable import TestSupport

private struct Nest: View {
  let levels: Int
  var body: some View {
    if levels > 0 { div { Nest(levels: levels - 1) } } else { Tally(id: "deepest") }
  }
}

/// Faults of tree and identity that other frameworks have shipped. The browser tests have the rest.
@Suite(.hidesExpectedFailures) struct TreeFaultTests {
  @Test func newNodesLandInTheirOwnPlace() async throws {
    let page = try await TestPage {
      Stages([], [2], [0, 2], [0, 1, 2, 3]) { (shown: [Int]) in
        if shown.contains(0) { "0" }
        ForEach(shown.filter { $0 == 1 }, id: \.self) { _ in
          "1"
          b { "1" }
        }
        Group { if shown.contains(2) { "2" } }
        "|"
        if shown.contains(3) { "3" }
      }
    }
    for expected in ["2|", "02|", "0112|3"] {
      try await page.click("#next")
      #expect(page.text == expected)
    }
  }

  @Test func aDuplicateKeyFailsATestButBothRowsShowAndKeepTheirState() async throws {
    struct Guests: View {
      let names: [String]
      var body: some View { ForEach(names, id: \.self) { Tally(id: $0) } }
    }
    let page = try await TestPage {
      Stages([], ["ann", "ann"], ["bo", "ann", "ann"]) { Guests(names: $0) }
    }
    await expectFailure("Guests has two rows with the key", "ann") { try await page.click("#next") }
    try await page.click("button:nth-child(2)")
    try await page.click("#next")
    #expect(page.text == "bo=0 ann=0 ann=1")
  }

  @Test func aSlipNamesTheAuthorsViewAndNotABuiltInOne() async throws {
    struct Roll: View {
      let names: [String]
      var body: some View { Form { List(names, id: \.self) { Text($0) }.disabled(false) } }
    }
    let page = try await TestPage { Stages([], ["ann", "ann"]) { Roll(names: $0) } }
    await expectFailure("Roll has two rows with the key") { try await page.click("#next") }
  }

  @Test func aClickInFlightReachesItsRowOrNobody() async throws {
    let page = try await TestPage {
      Stages(["a", "b", "c"], ["c", "new"]) { ForEach($0, id: \.self) { Tally(id: $0) } }
    }
    page.link.hold(.frames)
    for target: TestQuery in ["#next", "#a", "#b", "#c"] { try await page.click(target) }
    try await page.releaseLink()
    #expect(page.text == "c=1 new=0")
  }

  @Test func stateThatChangesDuringARenderIsNotLost() async throws {
    struct Settling: View {
      let target: Int
      @State var reached = 0
      var body: some View {
        if reached < target { reached += 1 }
        return "\(reached)"
      }
    }
    let page = try await TestPage { Stages(3, 7) { Settling(target: $0) } }
    #expect(page.text == "3")
    try await page.click("#next")
    #expect(page.text == "7")
  }

  @Test func eventsThatArriveTogetherAllCount() async throws {
    let page = try await TestPage { Tally(id: "a") }
    page.link.hold(.events)
    for _ in 1...100 { try await page.click("#a") }
    try await page.releaseLink()
    #expect(page.text == "a=100")
  }

  @Test(arguments: [true, false]) func anEndlessRenderLoopIsCutOff(inBody: Bool) async throws {
    struct Restless: View {
      let inBody: Bool
      @State var count = 0
      var body: some View {
        if inBody { count += 1 }
        return EmptyView().onChange(of: count, initial: true) { count += 1 }
      }
    }
    let page = try await TestPage {
      Stages(false, true) { if $0 { Restless(inBody: inBody) } }
      Tally(id: "a")
    }
    await expectFailure("Restless changes state on every render") { try await page.click("#next") }
    try await page.click("#a")
    #expect(page.text == "a=1")
  }

  @Test func aDeepTreeWorksAndADeeperOneIsAClearError() async throws {
    let page = try await TestPage { Stages(300, 1_000_000) { Nest(levels: $0) } }
    try await page.click("#deepest")
    #expect(page.text == "deepest=1")
    await expectFailure("Nest is nested more than 1000") { try await page.click("#next") }
  }

  @Test func aWideTreeWorks() async throws {
    let page = try await TestPage {
      Stages((0, false), (20_000, false), (20_000, true), (0, true)) { count, isShown in
        ForEach(0..<count) { _ in if isShown { i() } }
      }
    }
    for expected in [0, 20_000, 0] {
      try await page.click("#next")
      #expect(try page.findAll("i").count == expected)
    }
  }
}
