import Testing
import WeftTesting

private struct Hit: Identifiable {
  let id: String
}

private final class Index {
  struct Down: Error {}

  var requests: [String] = []
  var isDown = false

  /// Each page repeats the last hit of the one before.
  func page(of query: String, after count: Int) throws -> [Hit] {
    if isDown { throw Down() }
    return (max(0, count - 1)..<min(count + 100, 200)).map { Hit(id: "\(query)\($0)") }
  }
}

private struct Search: View {
  let index: Index
  @State var query = "a"
  @Environment(\.clock) var clock

  var body: some View {
    button { "Other" }.on(.click) { query = query == "a" ? "b" : "a" }
    PagedSource(id: query) { [query] (loaded: [Hit]) in
      index.requests.append("\(query)\(loaded.count)")
      try? await clock.sleep(for: .seconds(1))
      return try index.page(of: query, after: loaded.count)
    } content: { hits in
      List(hits) { Text($0.id) }
    }
  }
}

@Suite struct PagedSourceTests {
  private let index = Index()

  @Test func eachPageIsAskedForOnce() async throws {
    let page = try await TestPage { Search(index: index) }
    #expect(try page.find("[role=status]").text == "Loading…")
    try await page.advanceClock(by: .seconds(5))
    #expect(index.requests == ["a0"])
    #expect(!page.text.contains("Load more"))

    for row in [99, 0, 98, 99] { try await page.scroll(".weft-list", toRow: row) }
    try await page.advanceClock(by: .seconds(5))
    #expect(index.requests == ["a0", "a100"])

    try await page.scroll(".weft-list", toRow: 199)
    try await page.advanceClock(by: .seconds(5))
    #expect(index.requests == ["a0", "a100", "a200"])
    #expect(try page.findAll("[role=status]").isEmpty)
    #expect(try page.find("[aria-posinset='200'][aria-setsize='200']").text == "a199")
  }

  @Test func rowsOutsideALazyContainerGetAButton() async throws {
    func expectPaging(_ content: @escaping (PagedRows<Hit>) -> some View) async throws {
      let page = try await TestPage {
        PagedSource { [index] (loaded: [Hit]) in
          try index.page(of: "a", after: loaded.count)
        } content: {
          content($0)
        }
      }
      try await page.advanceClock(by: .seconds(1))
      for count in [100, 200] {
        #expect(try page.findAll("[role=listitem] > .weft-text").count == count)
        try await page.click(button: "Load more")
        try await page.advanceClock(by: .seconds(1))
      }
      #expect(try page.findAll("[role=status]").isEmpty)
    }
    try await expectPaging { hits in List { Section { ForEach(hits) { Text($0.id) } } } }
    try await expectPaging { hits in
      LazyVGrid(columns: [GridItem()]) { ForEach(hits) { Text($0.id) }.padding() }
    }
  }

  @Test func aFailureWaitsForARetry() async throws {
    index.isDown = true
    let page = try await TestPage { Search(index: index) }
    page.allowsErrors = true
    try await page.advanceClock(by: .seconds(5))
    #expect(page.text.contains("Could not load"))
    #expect(page.errors.count == 1)
    index.isDown = false
    try await page.click(button: "Try again")
    try await page.advanceClock(by: .seconds(5))
    #expect(index.requests == ["a0", "a0"])
    #expect(try page.findAll(".weft-row").count == 50)
  }

  @Test func anotherQueryStartsAfreshAndDropsALateAnswer() async throws {
    let page = try await TestPage { Search(index: index) }
    try await page.advanceClock(by: .seconds(1))
    try await page.scroll(".weft-list", toRow: 99)
    try await page.click(button: "Other")
    #expect(try page.findAll(".weft-row").isEmpty)
    try await page.advanceClock(by: .seconds(5))
    #expect(index.requests == ["a0", "a100", "b0"])
    #expect(try page.findAll(".weft-row").first?.text == "b0")
  }
}
