import Foundation
import Testing
import WeftTesting

@testable import Showcase

struct ExplorationTests {
  /// `WEFT_EXPLORE=5000` makes it a long run.
  private let steps = ProcessInfo.processInfo.environment["WEFT_EXPLORE"].flatMap { Int($0) } ?? 50

  @Test func theExplorerFindsNoBug() async throws {
    // Thousands of rows are slow to check after each step.
    let exploration = try await TestPage.explore(
      Showcase(), at: "/", steps: steps, avoiding: ["#run", "#runlots", "#add"])
    #expect(exploration.pages.count >= 4)
  }
}
