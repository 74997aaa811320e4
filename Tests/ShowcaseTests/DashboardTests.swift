import Testing
import WeftTesting

@testable import Showcase

@Suite struct DashboardTests {
  @Test func theLiveChartMovesOnEverySecond() async throws {
    let page = try await TestPage(Showcase(), at: "/dashboard")
    let before = try page.findAll("#visitors li").map(\.text)
    try await page.advanceClock(by: .seconds(1))
    let after = try page.findAll("#visitors li").map(\.text)
    #expect(after.count == 61)
    #expect(after.dropLast() == before.dropFirst())
    #expect(
      try page.findAll(".figure")[0].text
        == page.find("#visitors li:last-child div > div > bdi").text)
  }

  @Test func selectingAMonthOrAFabricShowsItsFigure() async throws {
    let page = try await TestPage(Showcase(), at: "/dashboard")
    let amounts = try page.findAll("#revenue li:nth-child(3) div > div > bdi")
      .compactMap { Int($0.text.filter(\.isNumber)) }
    try await page.click("#revenue li:nth-child(3)")
    try await page.click(.css("#fabrics li", containing: "Wool"))
    let figures = try page.findAll(".figure").map { Int($0.text.filter(\.isNumber)) }
    #expect(amounts.count == 3)
    #expect(figures[1...2] == [amounts.reduce(0, +), 3100])
    #expect(page.text.contains("metres of wool"))
  }
}
