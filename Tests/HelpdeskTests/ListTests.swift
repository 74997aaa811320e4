import Testing
import WeftTesting

@testable import Helpdesk

@Suite struct ListTests {
  let desk: Desk

  init() async throws { desk = try await Desk() }

  @Test(arguments: ["Number", "Subject", "Customer", "Status", "Priority", "Updated"])
  func thePagesOfAnyOrderHoldEachTicketOnce(column: String) async throws {
    let page = try await desk.open("/tickets")
    try await page.click(button: column)
    var numbers = try page.texts("tbody td:nth-child(2)")
    for _ in 2...3 {
      try await page.click(link: "Next")
      numbers += try page.texts("tbody td:nth-child(2)")
    }
    #expect(numbers.sorted() == (1...Desk.ticketCount).map { "#\($0)" }.sorted())
    #expect(try page.find(Desk.summary).text == "51–60 of 60")
  }

  @Test func aHeadingSortsAndThenReverses() async throws {
    try await desk.add("aardvark in lower case")
    let page = try await desk.open("/tickets?page=2")
    try await page.click(button: "Subject")
    #expect(page.url == "/tickets?sort=subject&order=asc")
    #expect(try page.texts("tbody td:nth-child(3)").first == "aardvark in lower case")
    try await page.click(button: "Subject")
    let subjects = try page.texts("tbody td:nth-child(3)")
    #expect(subjects == subjects.sorted(by: >))
    #expect(try page.find("[aria-sort=descending]").text == "Subject")

    try await page.goBack()
    #expect(try page.texts("tbody td:nth-child(3)").first == "aardvark in lower case")
  }

  @Test func searchingStartsAtTheFirstPageAndLinksKeepIt() async throws {
    try await desk.add("Q&A page")
    let page = try await desk.open("/tickets?page=3")
    try await page.type("q&a", into: .label("Search"))
    try await page.advanceClock(by: .seconds(1))
    #expect(page.url == "/tickets?q=q%26a")
    try await page.click(button: "Number")
    #expect(page.url == "/tickets?q=q%26a&sort=number&order=asc")
    #expect(try page.texts("tbody td:nth-child(3)") == ["Q&A page"])
    try await page.visit("/tickets?q=q%26a&status=solved")
    #expect(try page.find(Desk.summary).text == "No tickets match.")
  }

  @Test func aSearchIsWordsAndNeverSyntax() async throws {
    let id = try await desk.add("Crème brûlée NOT served", details: "It's 100% \"gone\"").id
    func found(_ search: String) async throws -> [Int] {
      try await desk.store.listing(for: TicketQuery(search: search)).tickets.map(\.id)
    }
    for search in [
      "  CREME\tbrul ", "served\u{A0}crème", "creme NOT", "it's 100%", "\"gone", "gone\0", "(gone*",
      "-gone", "creme - served", "SomeOne@example.com", "#61",
    ] {
      #expect(try await found(search) == [id], "\(search)")
    }
    for search in ["%", "_", "*", "creme OR refund", "subject:creme", "'; DROP TABLE tickets; --"] {
      #expect(try await found(search) == [], "\(search)")
    }
    #expect(try await found("#6") == [6])
  }

  @Test(arguments: [
    ("Straße", "strasse"), ("Strasse", "STRAẞE"), ("Łódź", "lodz"), ("Ærø", "aero"),
  ])
  func aSearchFindsLettersByTheirPlainSpelling(word: String, search: String) async throws {
    let id = try await desk.add("Delivery to \(word)").id
    #expect(
      try await desk.store.listing(for: TicketQuery(search: search)).tickets.map(\.id) == [id])
  }

  @Test func theSidebarMarksTheClosestLink() async throws {
    let page = try await desk.open("/tickets?status=open&page=2")
    #expect(try page.texts("nav [aria-current]") == ["Open"])
    try await page.visit("/tickets/7")
    #expect(try page.texts("nav [aria-current]") == ["All tickets"])
    try await page.click(link: "New ticket")
    #expect(try page.texts("nav [aria-current=page]") == ["New ticket"])
  }

  @Test func aBulkChangeIsUndoneAfterARestartExceptWhereOthersHaveChangedIt() async throws {
    for number in 1...3 { try await desk.add("Printer \(number)") }
    let page = try await desk.open("/tickets?q=printer&sort=number&order=asc")
    try await page.click(.text("#61"))
    try await page.click(.text("#63"), modifiers: .shift)
    try await page.click(button: "3 selected")
    try await page.click(menuItem: "Status", "Waiting")
    #expect(try page.texts("tbody td:nth-child(5)") == ["Waiting", "Waiting", "Waiting"])

    _ = try await desk.store.change(62, at: .now) { $0.status = .solved }
    try await page.restart()
    try await page.click(button: "Undo")
    #expect(try page.texts("tbody td:nth-child(5)") == ["New", "Solved", "New"])
  }

  @Test func aContextMenuActsOnItsRowUnlessThatIsSelected() async throws {
    let page = try await desk.open("/tickets?sort=number&order=asc")
    try await page.click(.text("#1"))
    try await page.rightClick(.text("#2"))
    try await page.click(menuItem: "Assign to", "Nobody")
    #expect(try await desk.store.ticket(1)?.revision == 0)
    #expect(try await desk.store.ticket(2)?.assignee == nil)
    try await page.doubleClick(.text("#3"))
    #expect(page.url == "/tickets/3")
  }

  @Test(arguments: [
    ("page=9223372036854775807", "51–60 of 60"), ("page=-9223372036854775808", "1–25 of 60"),
    ("page=two&sort=password&status=lost", "1–25 of 60"), ("page=+2+&q=+", "26–50 of 60"),
  ])
  func anEditedURLShowsTheNearestPage(query: String, summary: String) async throws {
    #expect(try await desk.open("/tickets?\(query)").find(Desk.summary).text == summary)
  }
}
