import Testing
import WeftTesting

@testable import Helpdesk

@Suite struct NewTicketTests {
  let desk: Desk
  let page: TestPage

  init() async throws {
    desk = try await Desk()
    page = try await desk.open("/tickets/new")
  }

  private func fillIn() async throws {
    try await page.type(" Someone@Example.COM ", into: .label("Customer’s email"))
    try await page.type("  Robert'); \t DROP <b> ", into: .label("Subject"))
    try await page.type("\r\nOne\r\n\r\nTwo\rThree \n", into: .label("Details"))
  }

  @Test func aFormWithMistakesCreatesNothing() async throws {
    try await page.type("someone@", into: .label("Customer’s email"))
    try await page.type(String(repeating: "x", count: 121), into: .label("Subject"))
    try await page.type(" \n ", into: .label("Details"))
    try await page.click(button: "Create ticket")
    #expect(try page.findAll("[aria-invalid=true]").count == 3)
    #expect(try await desk.store.ticket(61) == nil)
  }

  @Test func whatWasTypedIsTidiedAndStored() async throws {
    try await fillIn()
    try await page.check(.label("Urgent"))
    try await page.click(button: "Create ticket")
    #expect(page.url == "/tickets/61")
    #expect(try page.find(".weft-toast").text == "Ticket #61 was created.")

    let ticket = try #require(await desk.store.ticket(61))
    #expect(ticket.customer == "someone@example.com")
    #expect(ticket.subject == "Robert'); DROP <b>")
    #expect(ticket.details == "One\n\nTwo\nThree")
    #expect(ticket.triage == Triage(status: .new, priority: .urgent, assignee: nil))
  }

  @Test func attachmentsComeBackAsDownloads() async throws {
    let markup = TestFile(name: "../\"é\".html", bytes: [60, 0, 255])
    let large = TestFile(name: "large.zip", bytes: [UInt8](repeating: 0, count: 5_000_001))
    let others = ["empty.txt", "unwanted.txt"].map { TestFile(name: $0, text: "") }
    try await page.upload(markup, large, others[0], others[1], to: ".weft-drop-zone")
    #expect(try page.find("li:has([role=alert]) > span").text == "large.zip")
    try await page.click(button: "Remove unwanted.txt")
    try await fillIn()
    try await page.click(button: "Create ticket")
    #expect(try page.texts("a[rel=external]") == ["\"é\".html", "empty.txt"])

    try await page.click(link: "\"é\".html")
    #expect(page.response?.body == markup.bytes)
    #expect(page.response?.headers["Content-Disposition"]?.hasPrefix("attachment;") == true)
    try await page.click(link: "empty.txt")
    #expect(page.response?.body == [])
  }

  @Test func aDraftOutlastsARestart() async throws {
    try await page.type("Half a thought", into: .label("Subject"))
    try await page.restart()
    #expect(try page.find(.label("Subject")).value == "Half a thought")
  }
}
