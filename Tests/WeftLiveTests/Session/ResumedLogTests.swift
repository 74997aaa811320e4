import Foundation
import Testing
import WeftTesting

@Suite struct ResumedLogTests {
  @Test func aLogReplaysAcrossAnOutage() async throws {
    let page = try await TestPage { Ticker() }
    page.link.hold(.frames)
    try await page.click(button: "Add")
    try await page.disconnect()
    try await page.click(button: "Add")
    try await page.advanceClock(by: .seconds(5))
    try await page.reconnect()
    try await page.advanceClock(by: .seconds(1))

    let file = URL.temporaryDirectory.appending(path: "\(UUID()).jsonl")
    try Data(page.log.bytes).write(to: file)
    defer { try? FileManager.default.removeItem(at: file) }
    let replayed = try await TestPage.replay(file.path()) { Ticker() }
    #expect(try replayed.find("output").text == "6 ticks, 2 clicks, 1 outages")
  }
}
