import Testing

@testable import WeftTesting

@Suite struct GrowingTextTests {
  private struct Answer: View {
    @State private var text = "The answer:"

    var body: some View {
      p { text }
      button { "More" }.on(.click) { text += " wörd" }
    }
  }

  @Test func onlyTheAdditionIsSentAndTheLogHasTheWholeText() async throws {
    let page = try await TestPage { Answer() }
    for _ in 0..<50 { try await page.click("button") }
    page.link.hold(.frames)
    try await page.click("button")
    #expect(page.link.inFlight[.frames]?.map(\.count) == [#"[52,51,[0,2," wörd",1]]"#.utf8.count])
    try await page.releaseLink()
    let whole = "The answer:" + String(repeating: " wörd", count: 51)
    #expect(page.patches == [.setText(whole, in: "p")])
    #expect(try page.log.entries.compactMap(\.frame).last?.operations == [.text(node: 2, whole)])
  }
}
