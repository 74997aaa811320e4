import Foundation
import Testing
import WeftTesting

@testable import Helpdesk

struct ExplorationTests {
  private static let isLongRun = ProcessInfo.processInfo.environment["WEFT_LONG"] != nil
  private let steps = isLongRun ? 500 : 50

  @Test(arguments: isLongRun ? [2, 3, 4] : [4])
  func theExplorerFindsNoBug(seed: UInt64) async throws {
    var app = Helpdesk()
    app.database = ":memory:"
    app.demoTickets = 8
    // The explorer knows no password to come back with, and an export opens the database anew.
    let avoided: [TestQuery] = [
      .role("button", name: "Sign out"), .role("menuitem", name: "Sign out"), "a[href*='.csv']",
    ]
    let exploration = try await TestPage.explore(
      app, at: "/tickets", seed: seed, steps: steps, user: "agent1", avoiding: avoided)
    #expect(exploration.pages.count >= 3)
  }
}
