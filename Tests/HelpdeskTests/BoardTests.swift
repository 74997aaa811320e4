import Testing
import WeftTesting

@testable import Helpdesk

@Suite struct BoardTests {
  let desk: Desk
  let page: TestPage

  init() async throws {
    desk = try await Desk()
    try await desk.add("Printer jams")
    page = try await desk.open("/board")
  }

  private func top(of lane: String, on page: TestPage) throws -> String? {
    try page.texts(.css(".weft-group-box > a").within(.label(lane))).first
  }

  @Test func aDroppedCardMovesOnEveryBoard() async throws {
    let other = try await page.openTab(user: "agent2")
    try await page.drag(.text("Printer jams"), to: .label("Solved"))
    for board in [page, other] {
      #expect(try top(of: "Solved", on: board) == "Printer jams")
      #expect(try top(of: "New", on: board) != "Printer jams")
    }
    #expect(other.focused == nil)
    #expect(try await desk.store.ticket(61)?.status == .solved)
  }

  @Test func theKeyboardMovesACardAndTheFocusFollows() async throws {
    try await page.press(.enter, in: .role("button", name: "Move #61 to Open"))
    for _ in 1...3 { try await page.press(.rightArrow) }
    try await page.press(.leftArrow)
    #expect(try top(of: "Waiting", on: page) == "Printer jams")
    #expect(page.focused?.text == "Printer jams")
    #expect(try page.find(".weft-bar-bottom [role=status]").text == "Moved #61 to Waiting.")
  }

  @Test func aDropInItsOwnLaneOrOfNoTicketChangesNothing() async throws {
    let before = page.html
    try await page.drag(.text("Printer jams"), to: .label("New"))
    try await page.send(custom: "weft-drop", detail: -1, to: .label("Open"))
    #expect(page.html == before)
    #expect(try await desk.store.ticket(61)?.revision == 0)
  }
}
