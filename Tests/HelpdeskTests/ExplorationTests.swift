import Foundation
import Testing
import WeftTesting

@testable import Helpdesk

struct ExplorationTests {
  /// `WEFT_EXPLORE=5000` makes it a long run.
  private let steps = ProcessInfo.processInfo.environment["WEFT_EXPLORE"].flatMap { Int($0) } ?? 50

  @Test func theExplorerFindsNoBug() async throws {
    var app = Helpdesk()
    app.database = ":memory:"
    app.demoTickets = 8
    // The explorer knows no password to come back with, and an export opens the database anew.
    let avoided: [TestQuery] = [.role("button", name: "Sign out"), "a[href*='.csv']"]
    // The list holds still while other agents change tickets, and a restart loads it again.
    let exploration = try await TestPage.explore(
      app, at: "/tickets", steps: steps, user: "agent1",
      checks: .all.subtracting(.sameAfterRestart), avoiding: avoided)
    #expect(exploration.pages.count >= 3)
  }
}
