import Foundation
import Testing
import WeftTesting

@testable import Showcase

struct ExplorationTests {
  private let steps = ProcessInfo.processInfo.environment["WEFT_LONG"] == nil ? 50 : 3000

  @Test func theExplorerFindsNoBug() async throws {
    // Thousands of rows are slow to check after each step.
    let exploration = try await TestPage.explore(
      Showcase(), at: "/", steps: steps, avoiding: ["#run", "#runlots", "#add"])
    #expect(exploration.pages.count >= 4)
  }
}
