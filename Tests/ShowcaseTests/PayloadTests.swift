import Testing
import WeftTesting

@testable import Showcase

/// The bytes that each operation of the benchmark costs, uncompressed. They repeat exactly.
@Suite struct PayloadTests {
  @Test func aClickOnTheCounter() async throws {
    let page = try await TestPage(Showcase(), at: "/counter")
    try await page.expect("#increment", up: 8, down: 16)
  }

  @Test(arguments: ["/table", "/table/plain"])
  func theOperationsOfTheTable(path: String) async throws {
    let page = try await TestPage(Showcase(), at: path)
    try await page.expect("#run", up: 8, down: 33_022)
    try await page.expect("#update", up: 8, down: 3_388)
    try await page.click("tr:nth-child(400) .col-md-4 a")
    try await page.expect("tr:nth-child(500) .col-md-4 a", up: 10, down: 53)
    try await page.expect("#swaprows", up: 8, down: 31)
    try await page.expect("tr:nth-child(600) [aria-label]", up: 10, down: 14)
    try await page.expect("#clear", up: 8, down: 18)
  }
}

extension TestPage {
  /// Clicks, and checks the size of the event and of all frames that answer it.
  fileprivate func expect(
    _ element: TestQuery, up: Int, down: Int, at place: SourceLocation = #_sourceLocation
  ) async throws {
    let start = try log.entries.count
    try await click(element)
    let lines = try log.entries[start...].map { String(decoding: $0.bytes, as: UTF8.self) }
    let events = lines.compactMap { $0.firstMatch(of: /"up":(\[.*\]),"path"/)?.1.utf8.count }
    let frames = lines.compactMap { $0.firstMatch(of: /"down":(\[.*\])/)?.1.utf8.count }
    #expect([events, frames] == [[up], [down]], sourceLocation: place)
  }
}
