import Testing

@testable import TestSupport
@testable import WeftTesting

private struct Shelf: View {
  @AppStorage("items") var items: [Int] = []
  @SceneStorage("step") var step: Int?

  var body: some View {
    button { "Add" }.on(.click) { items.append(items.count) }
    button { "Nine" }.on(.click) { items.append(9) }
    button { "Replace" }.on(.click) { items = [5] }
    button { "Reverse" }.on(.click) { items.reverse() }
    button { "Elsewhere" }.on(.click) {
      await offload { [view = Confined(self)] in view.value.items.append(7) }
    }
    button { "Step" }.on(.click) { step = (step ?? 0) + 1 }
    p { "\(items) \(step ?? 0)" }
  }
}

private struct Shelves: App {
  var routes: some Routes { Page("/") { Shelf() } }
}

@Suite struct StorageTests {
  let store = ProbedStore()
  let page: TestPage

  var text: String { get throws { try page.find("p").text } }

  init() async throws {
    page = try await TestPage(
      environment: { [store] in $0.sessionStore = store }, content: { Shelf() })
    try await page.click(button: "Add")
    try await page.click(button: "Step")
  }

  @Test func bothOutlastReloadsAndRestarts() async throws {
    for _ in 0..<2 {
      try await page.reload()
      #expect(try text == "[0] 1")
    }
    try await page.restart()
    #expect(try text == "[0] 1")
    try await page.reload()
    #expect(try text == "[0] 1")
  }

  @Test func tabsOfOneBrowserBuildOnEachOthersWrites() async throws {
    let (second, stranger) = (try await page.openTab(), try await page.openTab(headers: [:]))
    page.link.hold(.frames)
    try await second.click(button: "Add")
    try await page.click(button: "Add")
    try await page.releaseLink()
    #expect(
      try [page, second, stranger].map { try $0.find("p").text } == [
        "[0, 1, 2] 1", "[0, 1, 2] 0", "[] 0",
      ])
  }

  @Test(.timeLimit(.minutes(1))) func tabsOnTwoNodesBuildOnEachOthersWrites() async throws {
    let cluster = MemoryCluster()
    func node(_ name: String, headers: HTTPHeaders) async throws -> TestPage {
      try await TestPage(Shelves(), at: "/", headers: headers) {
        $0.sessionStore = store
        $0.cluster = cluster.link(name)
      }
    }
    let first = try await node("first", headers: [:])
    let second = try await node("second", headers: first.tab.headers)
    for (writer, reader, list) in [(first, second, "[0] 0"), (second, first, "[0, 1] 0")] {
      try await writer.click(button: "Add")
      while try reader.find("p").text != list {
        try await Task.sleep(for: .milliseconds(5))
        try await reader.settle()
      }
    }

    let cookie = try #require(first.tab.headers["Cookie"]?.split(separator: "=").last)
    let sent = cluster.openedMessages
    #expect(sent.count { $0.contains("weft.app-storage") } == 2)
    #expect(!sent.contains { $0.contains(cookie) || $0.contains("[0") })
  }

  @Test func aNodeThatMissedTheNoticeFindsOutAsItWrites() async throws {
    let other = try await TestPage(Shelves(), at: "/", headers: page.tab.headers) {
      $0.sessionStore = store
    }
    for _ in 0..<2 { try await other.click(button: "Add") }
    #expect(try text == "[0] 1")
    try await page.click(button: "Nine")
    #expect(try text == "[0, 1, 2, 9] 1")
    #expect(page.savingProblems.isEmpty)
    #expect(store.writes.allSatisfy { $0.owner != nil || $0.values.isEmpty })

    try await other.click(button: "Replace")
    try await page.click(button: "Reverse")
    #expect(try text == "[9, 2, 1, 0] 1")
    #expect(page.savingProblems.map { $0.description.contains("cannot be merged") } == [true])
  }

  @Test func whatCouldNotBeReadIsNotOverwritten() async throws {
    try await page.click(button: "Add")
    store.health.withLock { $0 = .failing }
    try await page.restart()
    let other = try await page.openTab()
    try await other.click(button: "Add")
    #expect(try other.find("p").text == "[0] 0")

    store.health.withLock { $0 = .sound }
    try await page.reload()
    #expect(try text == "[0, 1] 1")
  }

  @Test func aChangeThatClashesWithWhatCouldNotBeReadGivesWayAndIsReported() async throws {
    struct Name: View {
      @AppStorage("name") var name = ""
      var body: some View { input().bind($name) }
    }
    let page = try await TestPage(environment: { $0.sessionStore = store }, content: { Name() })
    try await page.type("Ada", into: "input")
    try await page.restart(meanwhile: { store.health.withLock { $0 = .failing } })
    try await page.openTab().type("Bob", into: "input")
    store.health.withLock { $0 = .sound }
    try await page.reload()
    #expect(try page.find("input").value == "Ada")
    #expect(page.savingProblems.contains { $0.description.contains("@AppStorage") })
  }

  @Test func anAppendFromAnotherThreadAppends() async throws {
    try await page.click(button: "Elsewhere")
    #expect(try text == "[0, 7] 1")
    try await page.restart()
    #expect(try text == "[0, 7] 1")
  }

  @Test func aPasswordThatEqualsAStoredTextLeavesThatAlone() async throws {
    struct Pets: View {
      @AppStorage("pets") var pets: [String] = []
      @State var password = ""

      var body: some View {
        button { "Add" }.on(.click) { pets.append(pets.isEmpty ? "rover" : "felix") }
        SecureField("Password", text: $password)
        p { "\(pets)" }
      }
    }
    let page = try await TestPage { Pets() }
    try await page.click(button: "Add")
    try await page.type("rover", into: .label("Password"))
    try await page.click(button: "Add")
    try await page.restart()
    try await page.reload()
    #expect(try page.find("p").text == #"["rover", "felix"]"#)
  }
}
