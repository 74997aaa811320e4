import RandomTrees
import Testing
import WeftLog

@testable import WeftLive
@testable import WeftTesting

@Suite struct PathEditTests {
  private struct Line: View {
    var isMarked = true
    @State private var path = "m0 0 10 1 10 2 10 3 10 4"

    var body: some View {
      svg { SVG.path(.attribute("d", path), .behavior("path", isMarked ? "" : nil)) }
      button { "More" }.on(.click) { path += " 10 5" }
    }
  }

  @Test(arguments: [
    (true, #"[14,2,2,0,24," 10 5"]"#), (false, #"[1,2,"d","m0 0 10 1 10 2 10 3 10 4 10 5"]"#),
  ])
  func onlyAMarkedPathTravelsAsAnEdit(isMarked: Bool, operation: String) async throws {
    let page = try await TestPage { Line(isMarked: isMarked) }
    page.link.hold(.frames)
    try await page.click("button")
    #expect(page.link.inFlight[.frames] == [Array("[2,1,\(operation)]".utf8)])
    try await page.releaseLink()
    let whole = "m0 0 10 1 10 2 10 3 10 4 10 5"
    #expect(page.patches == [.setAttribute("d", to: whole, on: "path")])
    let logged = try page.log.entries.compactMap(\.frame).last?.operations
    #expect(logged == [.attribute(node: 2, name: "d", value: whole)])
  }

  /// Few different steps make many stretches look alike.
  @Test(arguments: [1, 2, 1000])
  func anEditGivesTheNewPathInBytesThatFollowTheChange(kinds: Int) throws {
    var generator = SeededGenerator(seed: 1)
    func steps(_ count: ClosedRange<Int>) -> [String] {
      (0..<Int.random(in: count, using: &generator)).map { _ in
        " 64 \(Int.random(in: 0..<kinds, using: &generator))"
      }
    }
    for _ in 0..<100 {
      let old = steps(100...200)
      var new = steps(0...2) + old.dropFirst(steps(0...20).count) + steps(0...2)
      new.insert(contentsOf: steps(0...2), at: Int.random(in: 0...80, using: &generator))
      let edit = try #require(PathEdit(from: old.joined(), of: 1, to: new.joined()))
      #expect(edit.applied(to: old.joined()) == new.joined())

      let frame = Frame(number: 1, acknowledgedEvent: 0, operations: [.editPath(node: 1, edit)])
      var json = JSONWriter()
      json.write(frame)
      #expect(json.bytes.count < 110)
      #expect(try Frame(parsing: json.bytes) == frame)

      let other = steps(0...200).joined()
      #expect(
        PathEdit(from: old.joined(), of: 1, to: other)?.applied(to: old.joined()) ?? other == other)
    }
  }

  @Test func otherTextThanASCIIIsSentWhole() {
    #expect(PathEdit(from: "ö 1 2 3 4 5 6 7 8", of: 1, to: "ö 1 2 3 4 5 6 7 8 9") == nil)
  }

  @Test(arguments: [
    "[14,1,1,0,9]", "[14,1,1,-1,2]", "[14,1,1,0]", "[14,1,1,\(Int.max),2]", "[14,1,0]", "[14,7,1]",
  ])
  func anEditThatDoesNotFitIsAnError(operation: String) {
    let mount = #"[2,0,0,{"id":0,"parts":[["path",["d","m0 0"]]]}]"#
    #expect(throws: (any Error).self) {
      try MemoryDOM().apply(Frame(parsing: Array("[1,0,\(mount),\(operation)]".utf8)))
    }
  }
}
