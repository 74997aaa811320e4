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
    #expect(page.text.contains("No rows yet."))
  }
}
