import Testing
import WeftTesting

@testable import Showcase

@Suite struct ClockTests {
  @Test func ticksOnTheSecond() async throws {
    let page = try await TestPage { LiveClock() }
    let time = try page.find("#time")
    #expect(time.text == "00:00:00")

    try await page.advanceClock(by: .milliseconds(999))
    #expect(page.patches.isEmpty)

    try await page.advanceClock(by: .milliseconds(1))
    #expect(
      page.patches == [
        .setText("00:00:01", in: "time#time"),
        .setAttribute("transform", to: "rotate(6)", on: "path.second"),
      ])

    try await page.advanceClock(by: .seconds(60))
    #expect(time.text == "00:01:01")
  }
}
