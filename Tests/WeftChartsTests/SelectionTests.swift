import Foundation
import Testing
import WeftCharts
import WeftTesting

private struct Days: View {
  @State var day: String?

  var body: some View {
    output { day ?? "none" }
    Chart(["Mon", "Tue", "Wed"], id: \.self) {
      BarMark(x: .value("Day", $0), y: .value("Sales", 1))
    }
    .chartXSelection(value: $day)
  }
}

@Suite struct SelectionTests {
  @Test func aClickSelectsAndASecondClears() async throws {
    let page = try await TestPage { Days() }
    try await page.click(.css("li", containing: "Tue"))
    #expect(try page.find("output").text == "Tue")
    #expect(try page.find("[aria-current] b").text == "Tue")
    try await page.click(.css("li", containing: "Tue"))
    #expect(try page.find("output").text == "none")
    #expect(try page.findAll("[aria-current]").isEmpty)
  }

  @Test(arguments: [("en", KeyboardKey.rightArrow), ("ar", .leftArrow)])
  func theArrowKeysFollowThePagesDirection(language: String, forward: KeyboardKey) async throws {
    let page = try await TestPage { Days().environment(\.locale, Locale(identifier: language)) }
    var seen: [String] = []
    for key in [forward, forward, forward, forward, .upArrow, .escape] {
      try await page.press(key, in: "ul")
      seen.append(try page.find("output").text)
    }
    #expect(seen == ["Mon", "Tue", "Wed", "Wed", "Tue", "none"])
  }

  @Test func aDateSelectsTheUnitThatItIsIn() async throws {
    let page = try await TestPage {
      Chart(0..<3, id: \.self) { day in
        BarMark(x: .value("Day", newYear + Double(day) * 86_400, unit: .day), y: .value("Sales", 1))
      }
      .chartXSelection(value: .constant(Optional(newYear + 1.99 * 86_400)))
    }
    #expect(try page.find("[aria-current] b").text == "Jan 2, 2030")
  }

  @Test func aSectorGivesTheRunningTotalAtItsMiddle() async throws {
    struct Pie: View {
      @State var total: Double?

      var body: some View {
        output { "\(total ?? -1)" }
        Chart([10, 30], id: \.self) { SectorMark(angle: .value("Amount", $0)) }
          .chartAngleSelection(value: $total)
      }
    }
    let page = try await TestPage { Pie() }
    try await page.click("li:last-child path")
    #expect(try page.find("output").text == "25.0")
    #expect(try page.findAll("li:last-child[aria-current]").count == 1)
  }

  @Test func aChartWithNoSelectionListensToNothing() async throws {
    let page = try await TestPage { Chart { BarMark(x: .value("x", "a"), y: .value("y", 1)) } }
    #expect(try page.findAll("[data-weft-on], [tabindex]").isEmpty)
    #expect(try page.tooltips == ["a, y 1"])
  }
}
