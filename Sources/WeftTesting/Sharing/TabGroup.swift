/// The tabs of one app in a test. An action on one of them settles them all.
final class TabGroup {
  private struct Tab {
    weak var page: TestPage?
  }

  private var tabs: [Tab] = []

  var pages: [TestPage] { tabs.compactMap(\.page) }

  func add(_ page: TestPage) {
    if !pages.contains(where: { $0 === page }) { tabs.append(Tab(page: page)) }
    page.group = self
  }

  /// Passes messages until no tab has set off anything in another.
  func exchange() async throws {
    var noteCounts: [Int] = []
    while noteCounts != pages.map(\.server.notes.count) {
      noteCounts = pages.map(\.server.notes.count)
      for page in pages { try await page.exchange() }
    }
  }
}
