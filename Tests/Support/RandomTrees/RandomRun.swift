import WeftCore
import WeftHTML

/// A seeded visit to a random tree: what to click, and what a fresh render shows after each click.
///
/// The counts in the fresh renders come from a plain model of identity, not from the reconciler.
public struct RandomRun: Sendable {
  public struct Step: Encodable, Sendable {
    /// The id of the button to click.
    public let click: String
    /// The page afterwards, without listeners.
    public let html: String
  }

  private var trees: [RandomNode] = []
  private var clicks: [(id: String, tree: Int, counts: [Int: Int])] = []

  public init(seed: Int, updates: Int = 8) {
    var random = SeededGenerator(seed: seed)
    var lastKey = 0
    var tree = RandomNode(using: &random, lastKey: &lastKey, depth: 0)
    tree.kind = .fragment
    var counts: [String: Int] = [:]

    for index in 0...updates {
      if index > 0 { tree.mutate(using: &random, lastKey: &lastKey, depth: 0) }
      trees.append(tree)
      let counters = tree.counters()
      counts = counts.filter { identity, _ in counters.contains { $0.identity == identity } }
      func record(_ id: String) {
        let byKey = counters.map { ($0.key, counts[$0.identity, default: 0]) }
        clicks.append((id, index, Dictionary(uniqueKeysWithValues: byKey)))
      }

      if index > 0 { record("next") }
      guard !counters.isEmpty else { continue }
      let counter = random.pick(counters)
      counts[counter.identity, default: 0] += 1
      record("counter-\(counter.key)")
    }
  }

  /// The live page.
  public var view: some View { RandomPage(trees: trees, index: 0) }

  public func steps() throws -> [Step] {
    try clicks.map { id, tree, counts in
      let page = RandomPage(trees: trees, index: tree).environment(\.startingCounts, counts)
      return Step(click: id, html: try page.renderHTML())
    }
  }
}

private struct RandomPage: View {
  let trees: [RandomNode]
  @State var index: Int

  var body: some View {
    RandomView(node: trees[index])
    button(.id("next")).on(.click) { index = min(index + 1, trees.count - 1) }
  }
}
