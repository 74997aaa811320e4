import Testing
import WeftTesting

@testable import Helpdesk

@Suite struct ListTests {
  let desk: Desk

  init() async throws { desk = try await Desk() }

  @Test(arguments: ["Number", "Subject", "Customer", "Status", "Priority", "Updated"])
  func thePagesOfAnyOrderHoldEachTicketOnce(column: String) async throws {
    let page = try await desk.open("/tickets")
    try await page.click(link: column)
    var numbers = try page.texts("td.number")
    for _ in 2...3 {
      try await page.click(link: "Next")
      numbers += try page.texts("td.number")
    }
    #expect(numbers.sorted() == (1...Desk.ticketCount).map { "#\($0)" }.sorted())
    #expect(try page.find(".pager p").text == "51–60 of 60")
  }

  @Test func aHeadingSortsAndThenReverses() async throws {
    try await desk.add("aardvark in lower case")
    let page = try await desk.open("/tickets?page=2")
    try await page.click(link: "Subject")
    #expect(page.url == "/tickets?sort=subject&order=asc")
    #expect(try page.texts("td.subject").first == "aardvark in lower case")
    try await page.click(link: "Subject")
    let subjects = try page.texts("td.subject")
    #expect(subjects == subjects.sorted(by: >))
    #expect(try page.find("[aria-sort=descending]").text == "Subject")

    try await page.goBack()
    #expect(try page.texts("td.subject").first == "aardvark in lower case")
  }

  @Test func searchingStartsAtTheFirstPageAndLinksKeepIt() async throws {
    try await desk.add("Q&A page")
    let page = try await desk.open("/tickets?page=3")
    try await page.type("q&a", into: .label("Search"))
    try await page.advanceClock(by: .seconds(1))
    #expect(page.url == "/tickets?q=q%26a")
    try await page.click(link: "New")
    #expect(page.url == "/tickets?q=q%26a&status=new")
    #expect(try page.texts("td.subject") == ["Q&A page"])
    try await page.click(link: "Solved")
    #expect(try page.find(".pager p").text == "No tickets match.")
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
    ("page=9223372036854775807", "51–60 of 60"), ("page=-9223372036854775808", "1–25 of 60"),
    ("page=two&sort=password&status=lost", "1–25 of 60"), ("page=+2+&q=+", "26–50 of 60"),
  ])
  func anEditedURLShowsTheNearestPage(query: String, summary: String) async throws {
    #expect(try await desk.open("/tickets?\(query)").find(".pager p").text == summary)
  }
}
