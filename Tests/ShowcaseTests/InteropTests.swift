import Testing
import WeftTesting

@testable import Showcase

@Suite struct InteropTests {
  @Test func aPickedDayTakesOrders() async throws {
    let page = try await TestPage { Interop() }
    try await page.send(hookMessage: BarChart.Pick(index: 2), from: "#chart")
    try await page.click(button: "Add an order")
    #expect(try page.find("#day p").text == "Wednesday 10 orders")
    let props = try page.find("#chart").hookProps(as: BarChart.Props.self)
    #expect(props?.values == [12, 17, 10, 21, 26, 15, 6])
    #expect(try page.hookMessages(to: "#chart", as: BarChart.Pulse.self) == [.init(index: 2)])
  }

  @Test(arguments: [-1, 7, Int.max])
  func aBarThatIsNotThereIsIgnored(index: Int) async throws {
    let page = try await TestPage { Interop() }
    try await page.send(hookMessage: BarChart.Pick(index: index), from: "#chart")
    #expect(page.patches.isEmpty)
  }

  @Test func clearingAsksFirst() async throws {
    let page = try await TestPage { Interop() }
    try await page.click(button: "Clear…")
    try await page.click(button: "Keep them")
    #expect(page.text.contains("week 106 in all"))
    try await page.click(button: "Clear…")
    try await page.click(button: "Clear")
    #expect(page.text.contains("week 0 in all"))
    #expect(!page.text.contains("Clear the week?"))
  }

  @Test func showsWhatTheBrowserReports() async throws {
    let page = try await TestPage(Showcase(), at: "/interop")
    try await page.resize(to: Size(width: 390, height: 844))
    try await page.resize(".facts", to: Size(width: 312, height: 200))
    try await page.setColorScheme(.dark)
    try await page.setLocale("de-CH")
    try await page.setTimeZone("Europe/Zurich")
    let shown = try page.findAll("dd").map(\.text)
    #expect(shown == ["390 × 844", "312 × 200", "Dark", "de_CH", "Europe/Zurich"])
  }
}
