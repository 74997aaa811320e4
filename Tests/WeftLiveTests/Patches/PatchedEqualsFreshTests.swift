import RandomTrees
import Testing

@testable import WeftTesting

@Suite struct PatchedEqualsFreshTests {
  /// Markup with attributes in order of name and without listeners. No text here holds a bare `<`.
  static func canonical(_ html: String) -> String {
    html.split(separator: "<", omittingEmptySubsequences: false).map { piece in
      let tag = piece.unicodeScalars.prefix { $0 != ">" }
      let name = tag.prefix { $0 != " " }
      let attributes = Substring(tag.dropFirst(name.count)).split(
        separator: "\"", omittingEmptySubsequences: false)
      let pairs = stride(from: 1, to: attributes.count, by: 2).map {
        "\(attributes[$0 - 1])\(attributes[$0])"
      }
      return String(name) + pairs.filter { !$0.contains("data-weft-on") }.sorted().joined()
        + String(piece.unicodeScalars.dropFirst(tag.count))
    }.joined(separator: "<")
  }

  @Test(arguments: 0..<(isLongRun ? 6 : 1)) func randomTreesUnderRandomUpdates(batch: Int)
    async throws
  {
    var counterClicks = 0
    for seed in batch * 50..<(batch + 1) * 50 {
      let run = RandomRun(seed: seed)
      let page = try await TestPage { run.view }
      for (index, step) in try run.steps().enumerated() {
        try await page.click("#\(step.click)")
        if step.click != "next" { counterClicks += 1 }
        let (patched, fresh) = (Self.canonical(page.html), Self.canonical(step.html))
        try #require(
          Array(patched.utf8) == Array(fresh.utf8),
          "seed \(seed), step \(index):\n\(patched)\n\(fresh)")
      }
      #expect(page.client.dom.nodes.count == page.client.dom.body.descendants.count + 1)
    }
    #expect(counterClicks > 100, "the trees must have state for the test to mean anything")
  }
}
