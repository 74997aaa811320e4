import Testing
import WeftCore
import WeftTesting

/// A loop gets a new cache after a trap or a stall in any of its tabs.
@Suite struct RenewedCacheTests {
  private struct Tally: Logic {
    @State var count = 0

    func render(in context: Context) -> (count: Int, add: () -> Void) { (count, { count += 1 }) }
  }

  @Test func aUnitKeepsItsState() {
    let scheduler = TestScheduler()
    var tree: Tree?
    var latest: Tally.Rendering?
    let view = LogicView(Tally()) { rendering in
      EffectView(EmptyView()) { (tree, latest) = ($0.site.tree, rendering) }
    }
    scheduler.run {
      let reconciler = Reconciler(view, renderer: TestRenderer(), scheduler: scheduler) { _ in }
      reconciler.start()
      for _ in 0..<2 {
        latest?.add()
        reconciler.flush()
        if let tree { tree.cache = RenderCache(following: tree.cache) }
      }
      reconciler.stop()
    }
    #expect(latest?.count == 2)
  }
}
