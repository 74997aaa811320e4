import Testing

@testable import TestSupport
@testable import WeftApp
@testable import WeftTesting

private struct Desk: View {
  @State var count = 0
  @State var rows = ["a", "b"]
  @State var posts: [String] = []
  @State(saved: false) var title = "Untitled"
  @State(saved: false) var banner = ""
  @AppStorage("nick") var nick = ""
  @Environment(\.restoration) var restoration
  @Environment(\.clock) var clock

  var body: some View {
    p { "\(count) \(rows.joined()) \(posts.joined())" }
    output { restoration?.mayHaveLostEvent == true ? "unsure" : "" }
    aside { banner }
    button { "Add" }.on(.click) { count += 1 }
    button { "Turn" }.on(.click) { rows.reverse() }
    button { "Flash" }.on(.click) { banner = "Hello" }
    button { "Wait" }.on(.click) { try await clock.sleep(for: .seconds(60)) }
    Button("Pay") { count += 100 }.requiringConnection()
    ForEach(rows, id: \.self) { row in
      b { "Drop \(row)" }.on(.click) { rows.removeAll { $0 == row } }
    }
    input(.id("title")).bind($title)
    input(.id("nick")).bind($nick)
    form { input(.name("post")) }.on(.submit.resettingForm()) { posts.append($0["post"] ?? "") }
    form {
      i { banner }
      input(.name("reply"))
    }
    .on(.submit.resettingForm()) { posts.append($0["reply"] ?? "") }
  }
}

/// Which of the visitor's edits and actions go on to a restored page.
@Suite struct RebuildTests {
  let store = ProbedStore()
  let page: TestPage

  var text: String { get throws { try page.find("p").text } }
  var isTold: Bool { page.patches.contains(.notice("Your last action may not have been saved.")) }

  init() async throws {
    page = try await TestPage(
      environment: { [store] in $0.sessionStore = store }, content: { Desk() })
    try await page.click(button: "Add")
    try await page.passSavingTime()
  }

  private func hello(token: String) -> ClientMessage.Hello {
    page.client.hello(token: token, target: "/", script: "", tab: page.tab.documentID)
  }

  /// With `isKilled`, nothing more reaches the store.
  private func restart(isKilled: Bool = false, holdsEvents: Bool = false) async throws {
    if isKilled { store.health.withLock { $0 = .failing } }
    page.client.patches = []
    try await page.restart(meanwhile: {
      store.health.withLock { $0 = .sound }
      if holdsEvents { page.link.hold(.events) }
    })
  }

  @Test func anEventOnItsWayAtACleanEndRunsOnce() async throws {
    page.link.hold(.events)
    try await page.click(button: "Add")
    try await page.restart()
    #expect(try text == "2 ab" && !isTold && page.find("output").text == "")
  }

  @Test func aCleanEndSaysNothingOfALaterEpoch() async throws {
    page.link.hold(.events)
    try await page.click(button: "Add")
    try await restart()
    page.link.hold(.frames)
    for _ in 0..<2 { try await page.click(button: "Add") }
    try await restart(isKilled: true)
    #expect(try text == "1 ab" && isTold && page.find("output").text == "unsure")
  }

  @Test func aCleanEndSaysNothingOfAnotherPageLoad() throws {
    var header = TabHeader()
    var hello = hello(token: "first")
    header.cleanEnds = [.init(document: hello.document, epoch: 1, event: 0, sight: nil)]
    #expect(header.cleanEnd(for: hello) != nil)
    hello = self.hello(token: "second")
    #expect(header.cleanEnd(for: hello) == nil)
  }

  @Test func aHandlerThatWasCutShortMakesTheEndUnclean() async throws {
    try await page.click(button: "Wait")
    page.link.hold(.events)
    try await page.click(button: "Add")
    try await restart()
    #expect(try text == "1 ab" && isTold)
  }

  @Test func aGuardedActionOnItsWayIsRefused() async throws {
    page.link.hold(.events)
    try await page.click(button: "Pay")
    try await restart()
    #expect(try text == "1 ab" && !isTold)
    #expect(page.patches.contains { "\($0)".contains("was not sent") })
  }

  /// The second moves the rows, and the third shows what no restore brings back.
  @Test(arguments: [(["Add"], "2 b"), (["Turn"], "1 ba"), (["Add", "Flash"], "2 ab")])
  func framesThatWereLostMatterUnlessTheNodesAreTheSame(buttons: [String], result: String)
    async throws
  {
    page.link.hold(.frames)
    for name in buttons { try await page.click(button: name) }
    page.link.hold(.events)
    try await page.click(.text("Drop a"))
    try await restart()
    #expect(try text == result)
    #expect(isTold == (buttons != ["Add"]))
  }

  @Test func anAnsweredActionThatTheRecordLacksIsReported() async throws {
    try await restart(isKilled: true)
    #expect(try text == "1 ab" && !isTold)
    try await page.click(button: "Add")
    try await restart(isKilled: true)
    #expect(try text == "1 ab" && isTold)
  }

  @Test func aSavedEditYieldsToALaterOneAndTheOthersAreSentAgain() async throws {
    try await page.type("old", into: "#nick")
    try await page.type("Half-ty", into: "#title")
    let other = try await TestPage(SingleViewApp(Desk()), at: "/", headers: page.tab.headers) {
      $0.sessionStore = store
    }
    try await other.type("new", into: "#nick")
    try await restart()
    #expect(try page.findAll("#title, #nick").map(\.value) == ["Half-ty", "new"])
    #expect(try page.find("#title")["value"] == "Half-ty")
    #expect(page.client.focused?.attribute("id") == "title" && !isTold)
  }

  @Test func anEditThatGoesUnansweredTwiceIsNotSentAgain() async throws {
    page.link.hold(.events)
    try await page.type("0", into: "#title")
    try await restart(isKilled: true, holdsEvents: true)
    #expect(!page.client.outbox.outstanding.isEmpty && !isTold)
    try await restart(isKilled: true, holdsEvents: true)
    #expect(page.client.outbox.outstanding.isEmpty && isTold)
    #expect(try page.find("#title").value == "0")
  }

  @Test func aSubmitRunsIfItsFormIsTheSameAndElseGivesItsTextBack() async throws {
    try await page.click(button: "Flash")
    page.link.hold(.events)
    for name in ["post", "reply"] {
      try await page.type(name, into: TestQuery(stringLiteral: "[name=\(name)]"))
      try await page.press(.enter)
    }
    try await restart()
    #expect(try text == "1 ab post" && isTold)
    #expect(try page.findAll("form input").map(\.value) == ["", "reply"])
  }
}
