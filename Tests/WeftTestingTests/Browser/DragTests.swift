import Testing
import WeftTesting

@testable import TestSupport

private struct Shelves: View {
  var isLocked = false
  @State var dropped: [String] = []

  var body: some View {
    p(.id("number")) { b { "Seven" } }.draggable(7)
    p(.id("word")) { "Word" }.draggable("\"<é>")
    div(.id("outer")) {
      div(.id("inner")) { span { "Shelf" } }
        .dropDestination(for: Int.self) { dropped.append("inner \($0)") }
    }
    .dropDestination(for: String.self) { dropped.append("outer \($0)") }
    .disabled(isLocked)
    output { dropped.joined(separator: ", ") }
  }
}

@Suite(.hidesExpectedFailures) struct DragTests {
  @Test func aValueGoesToTheNearestDestinationForItsType() async throws {
    let page = try await TestPage { Shelves() }
    try await page.drag(.text("Seven"), to: .text("Shelf"))
    try await page.drag("#word", to: .text("Shelf"))
    #expect(try page.find("output").text == "inner 7, outer \"<é>")
  }

  @Test func aDragThatNoBrowserCouldMakeFailsTheTest() async throws {
    let page = try await TestPage { Shelves() }
    let wrongType = await failure {
      try await page.drag("#number", to: "#outer")
    }
    #expect(wrongType.contains("is in no `dropDestination(for: Int.self)`"))
    let wrongSource = await failure {
      try await page.drag("#inner", to: "#outer")
    }
    #expect(wrongSource.contains("is not `draggable`"))
  }

  @Test func aValueThatDoesNotDecodeIsAnError() async throws {
    let page = try await TestPage { Shelves() }
    page.allowsErrors = true
    try await page.send(custom: "weft-drop", detail: [1], to: "#outer")
    #expect(page.errors.count == 1)
    #expect(try page.find("output").text == "")
  }

  @Test func aDisabledDestinationTakesNothing() async throws {
    let page = try await TestPage { Shelves(isLocked: true) }
    try await page.drag("#number", to: "#inner")
    #expect(try page.find("output").text == "")
  }
}
