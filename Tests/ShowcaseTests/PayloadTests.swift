import Testing
import WeftTesting

@testable import Showcase

/// The bytes that each operation of the benchmark costs, uncompressed. They repeat exactly.
@Suite struct PayloadTests {
  @Test func aClickOnTheCounter() async throws {
    let page = try await TestPage(Showcase(), at: "/counter")
    #expect(try await page.payload(of: "#increment") == (up: 8, down: 16))
  }

  @Test(arguments: ["/table", "/table/plain"])
  func theOperationsOfTheTable(path: String) async throws {
    let page = try await TestPage(Showcase(), at: path)
    #expect(try await page.payload(of: "#run") == (up: 8, down: 33_022))
    #expect(try await page.payload(of: "#update") == (up: 8, down: 3_388))
    try await page.click("tr:nth-child(400) .col-md-4 a")
    #expect(try await page.payload(of: "tr:nth-child(500) .col-md-4 a") == (up: 10, down: 53))
    #expect(try await page.payload(of: "#swaprows") == (up: 8, down: 30))
    #expect(try await page.payload(of: "tr:nth-child(600) [aria-label]") == (up: 10, down: 14))
    #expect(try await page.payload(of: "#clear") == (up: 8, down: 19))
  }
}

extension TestPage {
  /// Clicks, and returns the size of the event and of all frames that answer it.
  fileprivate func payload(of element: Query) async throws -> (up: Int, down: Int) {
    let start = try log.entries.count
    try await click(element)
    let lines = try log.entries[start...].map { String(decoding: $0.bytes, as: UTF8.self) }
    return (
      up: lines.compactMap { $0.firstMatch(of: /"up":(\[.*\]),"path"/)?.1.utf8.count }.reduce(0, +),
      down: lines.compactMap { $0.firstMatch(of: /"down":(\[.*\])/)?.1.utf8.count }.reduce(0, +)
    )
  }
}
