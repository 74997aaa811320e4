import Testing
import WeftTesting

@testable import Showcase

@Suite struct AssistantTests {
  @Test func streamsAnAnswerToItsEnd() async throws {
    let page = try await TestPage(Showcase(), at: "/assistant")
    try await page.click(button: "Which fabric suits a summer shirt?")
    try await page.advanceClock(by: .milliseconds(4 * 35))
    #expect(try page.find(".weft-markdown[aria-busy=true]").text == "Choose linen if")

    try await page.advanceClock(by: .seconds(10))
    #expect(try page.findAll(".weft-markdown[aria-busy=false] tbody tr").count == 3)
    #expect(try page.findAll(.role("button", name: "Stop")).isEmpty)
  }

  @Test func stopKeepsWhatHasArrived() async throws {
    let page = try await TestPage(Showcase(), at: "/assistant")
    try await page.type("A shirt?", into: .label("Question"))
    try await page.press(.enter, in: .label("Question"))
    try await page.advanceClock(by: .milliseconds(4 * 35))
    try await page.click(button: "Stop")
    try await page.advanceClock(by: .seconds(10))
    #expect(try page.find(".weft-markdown").text == "Choose linen if")
    #expect(page.text.contains("Stopped"))
  }

  @Test func aNewQuestionStopsTheLastAnswer() async throws {
    let page = try await TestPage(Showcase(), at: "/assistant")
    try await page.click(button: "Which fabric suits a summer shirt?")
    try await page.advanceClock(by: .milliseconds(4 * 35))
    try await page.type("What else?", into: .label("Question"))
    try await page.press(.enter, in: .label("Question"))
    try await page.advanceClock(by: .seconds(10))
    let answers = try page.findAll(".weft-markdown").map(\.text)
    #expect(answers[0] == "Choose linen if")
    #expect(answers[1].hasPrefix("I am only a stand-in") && answers[1].hasSuffix("some code"))
  }
}
