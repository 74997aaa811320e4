import Testing
import WeftTesting

@testable import Helpdesk

@Suite struct ExportTests {
  private func field(_ text: String) -> String {
    String(decoding: CSV(header: [text]).bytes.dropFirst(3).dropLast(2), as: UTF8.self)
  }

  @Test func theFileHasEveryPageOfTheListInItsOrder() async throws {
    let desk = try await Desk()
    let page = try await desk.open("/tickets?sort=number&order=asc&page=2")
    try await page.click(link: "Export CSV")
    let lines = String(decoding: try #require(page.response).body, as: UTF8.self)
      .split(separator: "\r\n")
    #expect(lines.dropFirst().map { Int($0.prefix { $0 != "," }) } == Array(1...Desk.ticketCount))
  }

  @Test func aSearchIsExportedWithItsTextIntact() async throws {
    let desk = try await Desk()
    try await desk.add("=1+1", details: "Zürich, \"Süd\"\nsecond line")
    let page = try await desk.open("/tickets?q=zurich")
    try await page.click(link: "Export CSV")
    let expected = """
      \u{FEFF}"Number","Subject","Customer","Status","Priority","Assignee","Opened (UTC)","Details"\r
      61,"'=1+1","someone@example.com","New","Normal","",2027-01-15 08:00:00,"Zürich, ""Süd""
      second line"\r

      """
    #expect(page.response?.body == Array(expected.utf8))
  }

  @Test func formulasAndLookalikesOfValuesAreMarkedAsText() {
    for text in [
      "=A1", "+41 44", "-x", "@SUM(1)", " \t=A1", "\r=A1", "＝A1", "=\u{301}A1", "#N/A", "'quoted'",
      "007", "12345678901234567890", "1E5", "3/4", "50%", "$5", "(5)", "5 pm", "SEPT2", "1 March",
      "2030-01-01T08:00", "true", "FALSE",
    ] {
      #expect(field(text) == "\"'\(text)\"")
    }
  }

  @Test func otherTextIsLeftAsItIs() {
    for text in [
      "", "Agent 1", "404 on checkout", "May I ask", "True story", "a=b", "3m@example.com",
    ] {
      #expect(field(text) == "\"\(text)\"")
    }
  }

  @Test func aQuoteWithAnAccentOnItIsDoubledToo() {
    #expect(Array(field("a\"\u{301},=b").utf8) == Array("\"a\"\"\u{301},=b\"".utf8))
  }
}
