import Foundation
import Testing
import WeftTesting

@testable import Showcase

@Suite struct ChatTests {
  @Test func tabsTalkAndAreCounted() async throws {
    let ada = try await TestPage(Showcase(), at: "/chat")
    try await ada.type("Ada", into: "#name")
    try await ada.say("  Hello <b>there</b> ")
    try await ada.say("   ")

    let guest = try await ada.openTab()
    #expect(try guest.messages == ["Hello <b>there</b>"])
    #expect(try guest.log.page(atStep: 0).find("#messages").text.contains("Ada"))
    #expect(try ada.find("#online").text == "2")

    try await guest.say(String(repeating: "x", count: 500))
    #expect(try ada.messages.map(\.count) == [18, 500])
    try await guest.close()
    #expect(try ada.find("#online").text == "1")
  }

  @Test func textIsCappedEvenAsOneCharacter() {
    let text = "e" + String(repeating: "\u{301}", count: 9_000)
    #expect(ChatMessage(text, from: "", at: .zero)?.text.unicodeScalars.count == 500)
  }

  @Test func aTranscriptIsBoundedAndHoldsEachMessageOnce() {
    let all = (0..<150).compactMap { ChatMessage("\($0)", from: "", at: .seconds($0)) }
    let saved = Transcript().adding(Array(all[40..<140]))
    #expect(saved.adding(Array(all[..<60] + all[120...])).messages == Array(all[50...]))
  }

  @Test func aStoreFeedsEveryTab() async throws {
    let first = try await TestPage(Showcase(), at: "/chat")
    try await first.click(button: "Wow 0")
    let second = try await first.openTab()
    try await second.click(button: "Wow 1")
    #expect(try first.findAll(".reactions span").map(\.text) == ["0", "0", "2"])
    try await first.click(button: "Clear")
    #expect(try second.findAll(".reactions span").map(\.text) == ["0", "0", "0"])
  }

  @Test func aVisitReplaysWithoutTheOtherTab() async throws {
    let other = try await TestPage(Showcase(), at: "/chat")
    try await other.say("Before")
    let page = try await other.openTab()
    try await page.say("Mine")
    try await other.say("Theirs")
    try await other.click(button: "Funny 0")

    let file = FileManager.default.temporaryDirectory.appending(path: "\(UUID()).jsonl")
    try Data(page.log.bytes).write(to: file)
    defer { try? FileManager.default.removeItem(at: file) }
    let replayed = try await TestPage.replay(file.path, in: Showcase())
    #expect(try replayed.messages == ["Before", "Mine", "Theirs"])
    #expect(replayed.html == page.html)
  }
}

extension TestPage {
  fileprivate var messages: [String] {
    get throws { try findAll("#messages p").map(\.text) }
  }

  fileprivate func say(_ text: String) async throws {
    try await type(text, into: "#message")
    try await press(.enter, in: "#message")
  }
}
