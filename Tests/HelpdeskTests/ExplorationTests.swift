import Foundation
import Testing
import WeftTesting

@testable import Helpdesk

struct ExplorationTests {
  private let steps = ProcessInfo.processInfo.environment["WEFT_LONG"] == nil ? 50 : 3000

  @Test func theExplorerFindsNoBug() async throws {
    var app = Helpdesk()
    app.database = ":memory:"
    app.demoTickets = 8
    // The explorer knows no password to come back with, and an export opens the database anew.
    let avoided: [TestQuery] = [.role("button", name: "Sign out"), "a[href*='.csv']"]
    let exploration = try await TestPage.explore(
      app, at: "/tickets", steps: steps, user: "agent1", avoiding: avoided)
    #expect(exploration.pages.count >= 3)
  }
}
