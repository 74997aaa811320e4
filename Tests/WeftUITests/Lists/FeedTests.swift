import Testing
import WeftTesting

private struct Lines: View {
  let work: Work
  @State var lines: FeedItems<Int>

  var body: some View {
    button { "Add" }.on(.click) { lines.append(lines.endIndex) }
    button { "Flood" }.on(.click) { lines.append(contentsOf: 100..<110) }
    button { "Replace" }.on(.click) { lines = FeedItems([7, 8, 9]) }
    Feed(lines) { work.row("\($0) ") }
  }
}

@Suite struct FeedTests {
  @Test(arguments: [(3, nil), (5_000, nil), (3, 3), (5_000, 5_000)] as [(Int, Int?)])
  func anAppendBuildsOneRow(count: Int, limit: Int?) async throws {
    let work = Work()
    let page = try await TestPage { Lines(work: work, lines: FeedItems(0..<count, limit: limit)) }
    _ = work.take()
    try await page.click(button: "Add")
    #expect(work.take() == [0, 1])
    #expect(page.patches.count == (limit == nil ? 1 : 2))
  }

  @Test func theOldestMakeWay() async throws {
    let page = try await TestPage { Lines(work: Work(), lines: FeedItems(limit: 3)) }
    for _ in 0..<20 { try await page.click(button: "Add") }
    #expect(try page.find("[role=log]").text == "17 18 19")
    try await page.click(button: "Flood")
    #expect(try page.find("[role=log]").text == "107 108 109")
    try await page.click(button: "Replace")
    #expect(try page.find("[role=log]").text == "7 8 9")
  }

  @Test func copiesAreIndependent() {
    var first = FeedItems([1, 2])
    var second = first
    first.append(3)
    second.append(4)
    first.append(5)
    #expect(Array(first) == [1, 2, 3, 5])
    #expect(Array(second) == [1, 2, 4])
  }

  @Test func droppedItemsAreFreed() {
    final class Item {}
    var items = FeedItems([Item()], limit: 10)
    weak let oldest = items.first
    for _ in 0..<30 { items.append(Item()) }
    #expect(oldest == nil)
    #expect(items.count == 10)
  }
}
