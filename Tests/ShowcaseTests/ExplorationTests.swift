import RandomTrees
import Testing
import WeftTesting

@testable import Showcase

struct ExplorationTests {
  private let steps = isLongRun ? 500 : 50

  @Test(arguments: isLongRun ? [1, 2, 3] : [1])
  func theExplorerFindsNoBug(seed: UInt64) async throws {
    // Thousands of rows are slow to check after each step.
    let exploration = try await TestPage.explore(
      Showcase(), at: "/", seed: seed, steps: steps, avoiding: ["#run", "#runlots", "#add"])
    #expect(exploration.pages.count >= 4)
  }
}
