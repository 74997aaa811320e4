import Testing
import WeftTesting

@testable import Showcase

@Suite struct TableTests {
  let page: TestPage

  init() async throws {
    page = try await TestPage { FabricTable() }
    try await page.click(button: "Create 1,000")
  }

  @Test func swappingMovesTwoRows() async throws {
    try await page.click("#swaprows")
    #expect(page.patches.count == 2)
    #expect(try page.find("tr:nth-child(2) > td:first-child").text == "999")
  }

  @Test func selectingChangesOneAttribute() async throws {
    try await page.click("tr:nth-child(5) .col-md-4 a")
    #expect(page.patches == [.setAttribute("class", to: "danger", on: "tr:nth-child(5)")])
  }

  @Test func clearingEmptiesTheTable() async throws {
    try await page.click("#clear")
    #expect(try page.findAll("tr").isEmpty)
    #expect(page.patches.count == 1)
  }

  @Test func reversingAndShufflingKeepEveryRow() async throws {
    func ids() throws -> [Int] { try page.findAll("td:first-child").compactMap { Int($0.text) } }
    try await page.click("#reverse")
    #expect(try ids() == (1...1000).reversed())
    try await page.click("#shuffle")
    #expect(try ids() != (1...1000).reversed())
    #expect(try ids().sorted() == Array(1...1000))
  }

  @Test(arguments: ["/table/plain", "/table/stateful"])
  func theOtherFormsSelectWithOneAttributeToo(path: String) async throws {
    let page = try await TestPage(Showcase(), at: path)
    try await page.click("#run")
    try await page.click("tr:nth-child(5) .col-md-4 a")
    #expect(page.patches == [.setAttribute("class", to: "danger", on: "tr:nth-child(5)")])
  }
}
