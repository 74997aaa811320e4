import Testing
import WeftTesting

@testable import TestSupport

private struct Shouter: View {
  @State var text = ""

  var body: some View {
    input(.value(text)).on(.input) { text = $0.value.uppercased() }
  }
}

private struct Removable: View {
  @State var rows = ["a", "b"]

  var body: some View {
    ForEach(rows, id: \.self) { row in button { row }.on(.click) { rows.removeFirst() } }
  }
}

private struct Seconds: View {
  @Environment(\.clock) var clock
  @State var count = 0

  var body: some View {
    p { "\(count)" }.task {
      while true {
        try await clock.sleep(for: .seconds(1))
        count += 1
      }
    }
  }
}

@Suite struct TestLinkTests {
  @Test(arguments: TestLink.Direction.allCases)
  func holdsAndReleases(_ direction: TestLink.Direction) async throws {
    let page = try await TestPage { Tally() }
    page.link.hold(direction)
    for _ in 1...2 { try await page.click(button: "Add") }
    #expect(page.text == "0 Add")
    #expect(page.link.heldFrameCount == (direction == .frames ? 2 : 0))
    try await page.releaseLink()
    #expect(page.patches == [.setText("1", in: "output#count"), .setText("2", in: "output#count")])
  }

  @Test func aClickOnARemovedRowIsDropped() async throws {
    let page = try await TestPage { Removable() }
    page.link.hold(.frames)
    for _ in 1...2 { try await page.click(button: "a") }
    try await page.releaseLink()
    #expect(page.text == "b")
  }

  @Test func aLateEchoLeavesNewerTypingAlone() async throws {
    let page = try await TestPage { Shouter() }
    page.link.hold(.frames)
    try await page.type("a", into: "input")
    page.link.hold(.events)
    try await page.type("ab", into: "input")
    try await page.releaseLink(.frames)
    #expect(try page.find("input").value == "ab")
    try await page.releaseLink(.events)
    #expect(try page.find("input").value == "AB")
  }

  @Test func aDroppedFrameLeadsToARebuild() async throws {
    let page = try await TestPage { Tally() }
    page.link.hold(.frames)
    try await page.click(button: "Add")
    page.link.dropHeldFrames()
    try await page.releaseLink()
    #expect(page.text == "0 Add")
    try await page.click(button: "Add")
    #expect(page.patches.first == .reset)
    try await page.click(button: "Add")
    #expect(page.text == "3 Add")
    #expect(try page.log.page().text == "3 Add")
  }

  @Test func changesCoalesceBehindALongHold() async throws {
    let page = try await TestPage { Seconds() }
    page.link.hold(.frames)
    try await page.advanceClock(by: .seconds(100))
    #expect(page.link.heldFrameCount < 100)
    try await page.releaseLink()
    #expect(page.text == "100")
  }

  @Test func aLateEchoWaitsForTheLastEditsHandlerAsInABrowser() async throws {
    struct Echo: View {
      @Environment(\.clock) var clock
      @State var text = ""
      var body: some View {
        input(.value(text)).on(.input) { field in
          try await clock.sleep(for: .seconds(2))
          text = field.value.uppercased()
        }
      }
    }
    let page = try await TestPage { Echo() }
    for text in ["a", "ab"] {
      try await page.type(text, into: "input")
      try await page.advanceClock(by: .seconds(1))
    }
    #expect(try page.find("input").value == "ab")
    try await page.advanceClock(by: .seconds(1))
    #expect(try page.find("input").value == "AB")
  }
}
