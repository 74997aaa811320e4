import Foundation
import Testing
import WeftTesting

@testable import WeftUI

private struct Tally: View {
  let number: Int
  @State var clicks = 0

  var body: some View {
    button(.id("n\(number)")) { "\(number):\(clicks)" }.on(.click) { clicks += 1 }
  }
}

private struct Numbers: View {
  var change: (inout [Int]) -> Void = { _ in }
  @State var numbers = Array(0..<5_000)

  var body: some View {
    button(.id("change")).on(.click) { change(&numbers) }
    List(numbers, id: \.self) { Tally(number: $0) }.lazy()
  }
}

extension TestPage {
  fileprivate func rows() throws -> [String] { try findAll(".weft-row").map(\.text) }
}

@Suite struct LazyListTests {
  @Test func aScrollCostsTheSameWhateverTheLength() async throws {
    var costs: [[Int]] = []
    for count in [1_000, 100_000_000] {
      let work = Work()
      let page = try await TestPage { List(0..<count, id: work.key) { work.row("\($0)") }.lazy() }
      #expect(try page.rows() == (0..<50).map { "\($0)" })
      try await page.scroll(".weft-list", toRow: count / 2)
      #expect(try page.rows().first == "\(count / 2 - 10)")
      #expect(try page.findAll("[aria-setsize='\(count)']").count == 50)
      costs.append(work.take())
    }
    #expect(costs[0] == costs[1])
    #expect(costs[0][1] == 100)
  }

  @Test(arguments: [3_000, -700, 1, -1])
  func theWindowFollowsItsRowsThroughChangesAbove(distance: Int) async throws {
    let page = try await TestPage {
      Numbers { $0.replaceSubrange(0..<max(0, -distance), with: -max(0, distance)..<0) }
    }
    try await page.scroll(".weft-list", toRow: 1_000)
    try await page.click("#n1000")
    let before = try page.rows()
    try await page.click("#change")
    #expect(try page.rows() == before)
    #expect(try page.find("[aria-posinset='\(1_001 + distance)']").text == "1000:1")

    try await page.scroll(".weft-list", toRow: 10)
    #expect(try page.rows().first == "\(-distance):0")
  }

  @Test func atTheStartAnInsertionShows() async throws {
    let page = try await TestPage { Numbers { $0.insert(-1, at: 0) } }
    try await page.click("#change")
    #expect(try page.rows().first == "-1:0")
  }

  @Test func stateFollowsAMovedRowAndASortKeepsThePosition() async throws {
    var changes: [(inout [Int]) -> Void] = [
      { $0.swapAt(90, 105) }, { $0.sort { $0 % 7 < $1 % 7 } },
    ]
    let page = try await TestPage { Numbers { changes.removeFirst()(&$0) } }
    try await page.scroll(".weft-list", toRow: 100)
    try await page.click("#n90")
    try await page.click("#change")
    #expect(try page.find("[aria-posinset='106']").text == "90:1")
    try await page.click("#change")
    #expect(try page.findAll(".weft-row").first?["aria-posinset"] == "91")
  }

  @Test func theWindowComesBackWhenTheDataShrinks() async throws {
    let page = try await TestPage { Numbers { $0 = [7, 8] } }
    try await page.scroll(".weft-list", toRow: 4_999)
    try await page.click("#change")
    #expect(try page.rows() == ["7:0", "8:0"])
  }

  @Test func onlyTheFocusedRowKeepsItsStateOutOfView() async throws {
    let page = try await TestPage { Numbers() }
    try await page.click("#n1")
    try await page.click("#n2")
    try await page.scroll(".weft-list", toRow: 2_000)
    #expect(try page.find(".weft-held").text == "2:1")
    try await page.scroll(".weft-list", toRow: 0)
    #expect(try page.rows().prefix(3) == ["0:0", "1:0", "2:1"])
  }

  @Test func aRequestIsBounded() throws {
    let (rows, huge) = (ForEach(0..<50_000) { "\($0)" }, 1 << 47)
    for numbers in [
      [0, 0, huge, 1, 0], [0, huge, huge, 999, 0, huge], [0, -huge, -1, -1, 0, -1],
    ] {
      let window = RowWindow(length: 50)
      window.move(to: try RowWindow.Request(numbers.map { "\($0)" }), in: rows)
      window.update(for: rows)
      #expect((1...1_000).contains(window.mounted.count))
    }
    for values in [[], ["1", "x", "1", "1", "0"], ["1", "\(Int.min)", "1", "1", "0"]] {
      #expect(throws: MalformedEvent.self) { try RowWindow.Request(values) }
    }
  }

  @Test func gridsAreLazy() async throws {
    let page = try await TestPage {
      LazyVGrid(columns: [GridItem(.adaptive(minimum: 80))]) { ForEach(0..<9_000) { "v\($0)" } }
      LazyHGrid(rows: [GridItem(.fixed(20))]) { ForEach(0..<9_000) { "h\($0)" } }
    }
    try await page.scroll(".weft-hgrid", toRow: 8_999)
    #expect(try page.findAll(".weft-vgrid .weft-cell").count == 120)
    #expect(try page.findAll(".weft-hgrid .weft-cell").last?.text == "h8999")
  }

  @Test func aLogReplaysAcrossScrolling() async throws {
    let page = try await TestPage { Numbers() }
    try await page.scroll(".weft-list", toRow: 3_000)
    try await page.click("#n3001")
    try await page.scroll(".weft-list", toRow: 3_005)
    let file = FileManager.default.temporaryDirectory.appending(path: "\(UUID()).jsonl")
    defer { try? FileManager.default.removeItem(at: file) }
    try Data(page.log.bytes).write(to: file)

    let replayed = try await TestPage.replay(file.path) { Numbers() }
    #expect(try replayed.find("#n3001").text == "3001:1")
    #expect(replayed.html == page.html)
  }
}
