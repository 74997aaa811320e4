import Testing

@testable import WeftTesting

private struct Export: View {
  @Environment(\.download) var download

  var body: some View {
    button { "Text" }.on(.click) { download("reports/\"ä\"\r\n.csv", text: "a,b") }
    button { "File" }.on(.click) { download("source.txt", contentsOfFile: #filePath) }
  }
}

@Suite struct DownloadTests {
  @Test func aHandlerOffersTextAndFiles() async throws {
    let page = try await TestPage { Export() }
    try await page.click(button: "Text")
    #expect(page.downloads == [TestFile(name: "\"ä\".csv", text: "a,b")])
    try await page.click(button: "File")
    #expect(page.downloads.last?.text.hasPrefix("import Testing") == true)
  }

  @Test func anOfferIsAnAttachmentThatWorksOnce() async throws {
    let page = try await offering(1)
    #expect(try fetch(from: page, method: .head).status == .ok)
    let headers = try fetch(from: page).headers
    #expect(
      headers["Content-Disposition"]
        == #"attachment; filename="___.csv"; filename*=UTF-8''%22%C3%A4%22.csv"#)
    #expect(headers["X-Content-Type-Options"] == "nosniff")
    #expect(try fetch(from: page).status == .notFound)
  }

  @Test func aRoutesDownloadIsAnAttachmentAndIsNotCompressedOnTheLoop() throws {
    let bytes = [UInt8](repeating: 60, count: 1000)
    let request = try Request(target: "/", headers: ["Accept-Encoding": "gzip"])
    let response = Response.download("../a\r\n\".html", bytes: bytes).compressed(for: request)
    #expect(
      response.headers["Content-Disposition"]
        == #"attachment; filename="a_.html"; filename*=UTF-8''a%22.html"#)
    #expect(response.body == bytes)
  }

  @Test func anOfferExpires() async throws {
    let page = try await offering(1)
    try await page.advanceClock(by: .seconds(59))
    #expect(try fetch(from: page, method: .head).status == .ok)
    try await page.advanceClock(by: .seconds(1))
    #expect(try fetch(from: page).status == .notFound)
  }

  @Test(arguments: [(32, HTTPStatus.ok), (33, .notFound)])
  func offersDoNotPileUp(count: Int, statusOfFirst: HTTPStatus) async throws {
    #expect(try fetch(from: await offering(count)).status == statusOfFirst)
  }

  /// A page with offers that its client has not heard of.
  private func offering(_ count: Int) async throws -> TestPage {
    let page = try await TestPage { Export() }
    page.link.hold(.frames)
    for _ in 0..<count { try await page.click(button: "Text") }
    return page
  }

  /// Asks for the page's first offer.
  private func fetch(from page: TestPage, method: HTTPMethod = .get) throws -> Response {
    let operations = try page.recording.notes.compactMap { try $0.entry().frame }.flatMap(
      \.operations)
    let addresses = operations.compactMap { operation -> String? in
      if case .command(_, "download", let arguments) = operation { arguments[0] } else { nil }
    }
    let request = try Request(
      method: method, target: #require(addresses.first), headers: page.tab.headers)
    return try Transfers.respond(to: request, files: TestDisk())
  }
}
