import Testing

@testable import WeftTesting

private struct Shelf: View {
  @AppStorage("items") var items: [Int] = []
  @SceneStorage("step") var step: Int?

  var body: some View {
    button { "Add" }.on(.click) { items.append(items.count) }
    button { "Step" }.on(.click) { step = (step ?? 0) + 1 }
    p { "\(items) \(step ?? 0)" }
  }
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

  @Test func whatCouldNotBeReadIsNotOverwritten() async throws {
    try await page.click(button: "Add")
    store.health.withLock { $0 = .failing }
    try await page.restart()
    try await page.click(button: "Add")
    #expect(try text == "[0] 0")

    store.health.withLock { $0 = .sound }
    try await page.reload()
    #expect(try text == "[0, 1] 1")
    #expect(page.savingProblems.contains { $0.description.contains("@AppStorage") })
  }
}
