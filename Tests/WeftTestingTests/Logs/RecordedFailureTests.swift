import Foundation
import Testing

@testable import TestSupport
@testable import WeftTesting

private struct Till: View {
  let limit: Int
  let rate: Recorded<Int>
  @State var receipts: [Int] = []
  @State var total = 0

  var body: some View {
    ul {
      ForEach(receipts, id: \.self) { number in
        li { "Receipt \(number) " + String(repeating: "·", count: 1000) }
      }
    }
    button(.id("sell")) { "Sell \(total)" }.on(.click) {
      let price = try await rate.answer(to: "rate") { $0 }
      total += price
      receipts = receipts.suffix(2) + [total]
      if total > limit { throw Mishap() }
    }
    button(.id("void")) { "Void" }.on(.click) { if limit < .max { receipts.removeLast(5) } }
  }
}

private struct Entrance: View {
  struct Denied: Error {
    let attempt: String
  }

  @State var password = ""

  var body: some View {
    SecureField("Password", text: $password)
    button { "Enter" }.on(.click) { throw Denied(attempt: password) }
    Till(limit: .max, rate: Recorded(1))
  }
}

private struct Desk: View {
  enum Refusal: Error { case declined, soldOut }

  var body: some View {
    Button("Buy") { throw Refusal.declined }
    Button("Book") { throw Refusal.soldOut }
    Button("Pay") { throw Refusal.declined }
  }
}

private struct NewDesk: View {
  var body: some View { Desk() }
}

private struct Shop: App {
  var limit = Int.max
  var rate = Recorded(1)
  var isRenamed = false

  var routes: some Routes {
    Page("/") { Till(limit: limit, rate: rate) }
    Page("/sign-in") { Entrance() }
    Page("/desk") { if isRenamed { NewDesk() } else { Desk() } }
    Page("/broken") { request in
      if limit < .max { throw Mishap() }
      return request.session.user ?? ""
    }
  }
}

@Suite(.hidesExpectedFailures) struct RecordedFailureTests {
  private let folder = ScratchFolder()
  private let failures = Locked<[TabFailure]>([])

  private func open(_ shop: Shop, at url: String = "/", user: String? = nil) async throws
    -> TestPage
  {
    let page = TestPage(on: TestServer(clock: VirtualClock()))
    page.server.failures = { [failures] failure in failures.withLock { $0.append(failure) } }
    page.allowsErrors = true
    try await page.server.start(shop, startsUp: true) { _ in }
    try await page.open(url, user: user, headers: [:], caller: Caller(file: #filePath, line: #line))
    return page
  }

  private func lastLog() throws -> PatchLog {
    try #require(failures.withLock { $0.last }?.makeLog())
  }

  @Test func aTrapReplaysAtTheSameLineUntilItIsMended() async throws {
    let page = try await open(Shop(limit: 100))
    try await page.click("#sell")
    try await page.click("#void")
    let trap = try #require(page.errors.first as? Trap)
    let path = try folder.save(lastLog().bytes)
    let message = await failure {
      try await TestPage.replay(path, in: Shop(limit: 100))
    }
    #expect(message.hasPrefix("The page trapped: \(trap)\n"))
    try await TestPage.replay(path, in: Shop())
  }

  @Test func aLongVisitLeavesAShortTrailThatStillFails() async throws {
    let page = try await open(Shop(limit: 300, rate: Recorded(2)))
    for _ in 0...150 { try await page.click("#sell") }
    let log = try lastLog()
    #expect(log.setting.origin == .checkpoint && log.bytes.count < 200_000)
    #expect(try log.page().find("#sell").text == "Sell 300")

    let path = try folder.save(log.bytes)
    let message = await failure {
      try await TestPage.replay(path, in: Shop(limit: 300, rate: Recorded(0)))
    }
    #expect(message.hasPrefix("The page threw Mishap"))
    #expect(
      try await TestPage.replay(path, in: Shop(rate: Recorded(0))).find("#sell").text == "Sell 302")
  }

  @Test(arguments: [0, 80, 250]) func aFailureHoldsNoSecret(salesBetween: Int) async throws {
    let page = try await open(Shop(), at: "/sign-in")
    try await page.type("hunter2-hunter2", into: .label("Password"))
    for _ in 0..<salesBetween { try await page.click("#sell") }
    try await page.click(button: "Enter")
    let log = try lastLog()
    #expect(!String(decoding: log.bytes, as: UTF8.self).contains("hunter2"))
    #expect((log.setting.origin == .checkpoint) == (salesBetween > 0))
    #expect(log.failure?.hasPrefix(#"Denied: Denied(attempt: "[redacted:"#) == true)

    let path = try folder.save(log.bytes)
    let message = await failure {
      try await TestPage.replay(path, in: Shop())
    }
    #expect(message.hasPrefix("The page threw Denied"))
  }

  @Test func aSecretThatAnErrorSpellsWithEscapesIsLeftOutToo() async throws {
    let page = try await open(Shop(), at: "/sign-in")
    try await page.type(#"hunter2'"\hunter2"#, into: .label("Password"))
    try await page.click(button: "Enter")
    #expect(!String(decoding: try lastLog().bytes, as: UTF8.self).contains("hunter2"))
  }

  @Test func aLoaderThatThrowsIsRecordedWithItsUser() async throws {
    let page = try await open(Shop(limit: 1), user: "ada")
    try await page.visit("/broken")
    let path = try folder.save(lastLog().bytes)
    let message = await failure {
      try await TestPage.replay(path, in: Shop(limit: 1))
    }
    #expect(message.contains("Mishap"))
    #expect(try await TestPage.replay(path, in: Shop()).text == "ada")
  }

  @Test func otherHandlersAndOtherCasesAreOtherFailures() async throws {
    let page = try await open(Shop(), at: "/desk")
    for name in ["Buy", "Book", "Pay", "Buy"] { try await page.click(button: name) }
    let identities = failures.withLock { $0.map(\.identity) }
    #expect(Set(identities).count == 3 && identities[1].hasPrefix("Refusal.soldOut"))
  }

  @Test func aFailureStillFailsOnceItsViewHasAnotherName() async throws {
    try await open(Shop(), at: "/desk").click(button: "Book")
    let path = try folder.save(lastLog().bytes)
    let message = await failure {
      try await TestPage.replay(path, in: Shop(isRenamed: true))
    }
    #expect(message.hasPrefix("The page threw Refusal: soldOut"))
  }

  @Test func aFailureAfterARealSleepIsWaitedFor() async throws {
    func late() -> some View {
      Button("Go") {
        try await Task.sleep(for: .milliseconds(30))
        throw Mishap()
      }
    }
    let page = try await TestPage { Button("Go") { await Task.yield() } }
    try await page.click("button")
    let path = try folder.save(page.log.bytes + Array(#"{"t":5000,"failed":"Mishap"}"#.utf8))
    let message = await failure {
      try await TestPage.replay(path, content: late)
    }
    #expect(message.hasPrefix("The page threw Mishap"))
  }

  @Test func repeatsHaveOneIdentity() async throws {
    let page = try await open(Shop(limit: 0))
    for _ in 1...2 { try await page.click("#sell") }
    #expect(
      failures.withLock { $0.map(\.identity) }
        == Array(repeating: "Mishap (The click handler of Till, Till@click)", count: 2))
  }
}
