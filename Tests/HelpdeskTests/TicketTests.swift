import Testing
import WeftTesting

@testable import Helpdesk

@Suite struct TicketTests {
  let desk: Desk
  let first: TestPage
  let second: TestPage

  init() async throws {
    desk = try await Desk()
    first = try await desk.open(desk.add("Printer jams").path)
    second = try await first.openTab(user: "agent2")
  }

  @Test func aCommentReachesThoseWhoHaveItsTicketOpen() async throws {
    let elsewhere = try await first.openTab(at: "/tickets/1", user: "agent3")
    try await second.type(" Try <b>tray 2</b>\r\n", into: .label("Comment"))
    try await second.click(button: "Add comment")
    for page in [first, second] {
      #expect(try page.texts(Desk.comments) == ["Try <b>tray 2</b>"])
      #expect(try page.texts(Desk.authors) == ["Agent 2"])
    }
    #expect(try elsewhere.texts(Desk.comments) == [])
    #expect(try second.find(.label("Comment")).value == "")
    #expect(try second.findAll(".weft-message").isEmpty)

    try await first.reload()
    #expect(try first.texts(Desk.comments) == ["Try <b>tray 2</b>"])
  }

  @Test func aBlankCommentIsRefused() async throws {
    try await first.type(" \n", into: .label("Comment"))
    try await first.click(button: "Add comment")
    #expect(try first.find(.label("Comment"))["aria-invalid"] == "true")
    #expect(try await desk.store.comments(on: 61).isEmpty)
  }

  @Test func agentsSeeWhoIsHereAndWhoIsWriting() async throws {
    #expect(
      try first.texts(.css(".weft-label-title").within(.label("Other agents"))) == [
        "Agent 2 is here"
      ])
    try await second.type("On it", into: .label("Comment"))
    #expect(
      try first.texts(.css(".weft-label-title").within(.label("Other agents"))) == [
        "Agent 2 is writing…"
      ])
    try await second.click(button: "Add comment")
    try await second.click(link: "Board")
    #expect(try first.texts(.css(".weft-label-title").within(.label("Other agents"))) == [])
    #expect(try first.texts(.role("img").within(.label("Online"))) == ["A1", "A2"])
  }

  @Test func twoAgentsChangesToDifferentFieldsBothHold() async throws {
    try await first.type("nt 4", into: .label("Assignee"))
    #expect(try first.findAll(.role("option").within(.role("listbox"))).count == 1)
    try await first.click(.role("option", name: "Agent 4"))
    try await second.select("Waiting", in: .role("combobox", name: "Status"))
    try await second.click(button: "Update")
    #expect(try first.find(".weft-group-label .weft-ideal").text == "Waiting")
    try await first.click(button: "Update")
    #expect(
      try await desk.store.ticket(61)?.triage
        == Triage(status: .waiting, priority: .normal, assignee: "agent4"))
  }

  @Test func aMessageThatWasOvertakenIsIgnored() async throws {
    let earlier = try #require(await desk.store.change(61, at: .now) { $0.status = .open })
    let later = try #require(await desk.store.change(61, at: .now) { $0.status = .solved })
    for ticket in [later, earlier] { try await first.publish(ticket, to: Ticket.changes) }
    #expect(try first.find(".weft-group-label .weft-ideal").text == "Solved")
  }

  @Test(arguments: ["/tickets/999", "/tickets/x", "/files/1"])
  func whatDoesNotExistIsNotFound(url: String) async throws {
    first.allowsErrors = true
    try await first.visit(url)
    #expect(first.response?.status == .notFound)
  }
}
