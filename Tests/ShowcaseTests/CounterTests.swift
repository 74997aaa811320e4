import Testing
import WeftTesting

@testable import Showcase

@Suite struct CounterTests {
  @Test func countsUpAndDown() async throws {
    let page = try await TestPage { Counter() }
    try await page.click(button: "Add")
    try await page.click(button: "Add")
    try await page.click(button: "Subtract")
    #expect(try page.find("#count").text == "1")
    try page.expectPatchLog(matches: "counter")
  }

  @Test func aClickChangesOneText() async throws {
    let page = try await TestPage(Showcase(), at: "/counter")
    try await page.click(button: "Add")
    #expect(page.patches == [.setText("1", in: "output#count")])
  }

  @Test func countsAThousandClicks() async throws {
    let page = try await TestPage(Showcase(), at: "/counter")
    for _ in 1...1000 { try await page.click(button: "Add") }
    #expect(try page.find("#count").text == "1000")
  }
}
