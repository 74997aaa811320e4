import RandomTrees
import Testing
import WeftTesting

@testable import TestSupport

/// A reconciler on the test renderer, showing content for a value that the test sets.
private final class Rig<Value> {
  private struct Root<Content: View>: View {
    @State var value: Value
    let expose: (Binding<Value>) -> Void
    let content: (Value) -> Content
    var body: some View { content(value).onAppear { expose($value) } }
  }

  let renderer = TestRenderer()
  let scheduler = TestScheduler()
  private var reconciler: Reconciler?
  private var binding: Binding<Value>?

  init(_ value: Value, @ViewBuilder content: @escaping (Value) -> some View) {
    let root = Root(value: value, expose: { [unowned self] in binding = $0 }, content: content)
    scheduler.run {
      reconciler = Reconciler(root, renderer: renderer, scheduler: scheduler) { Issue.record($0) }
      reconciler?.start()
    }
  }

  var html: String { renderer.html }

  func takeCalls() -> [TestRenderer.Call] { renderer.takeCalls() }

  func set(_ value: Value) -> [TestRenderer.Call] {
    _ = renderer.takeCalls()
    scheduler.run { binding?.wrappedValue = value }
    return renderer.takeCalls()
  }
}

@Suite struct RendererCallTests {
  private func list(_ rows: [Int]) -> Rig<[Int]> {
    Rig(rows) { rows in ul { ForEach(rows, id: \.self) { row in li(.id("r\(row)")) } } }
  }

  @Test func theFirstTreeIsOneMount() {
    #expect(
      list([1, 2]).takeCalls()
        == [.mount(#"<ul><li id="r1"></li><li id="r2"></li></ul>"#, ids: 1..<4, in: 0, after: nil)])
  }

  @Test func noChangeMakesNoCall() {
    #expect(list([1, 2]).set([1, 2]) == [])
  }

  @Test func runsOfRowsAreMountedAndUnmountedTogetherWithFreshIds() {
    let rig = list([1, 2, 3, 4])
    #expect(rig.set([1, 4]) == [.unmount([3, 4])])
    #expect(
      rig.set([1, 2, 3, 4]) == [
        .mount(#"<li id="r2"></li><li id="r3"></li>"#, ids: 6..<8, in: 1, after: 2)
      ])
  }

  @Test func reorderingMovesTheFewestRows() {
    var random = SeededGenerator(seed: 3)
    for _ in 0..<200 {
      let rows = Array(0..<random.below(12) + 1)
      let shuffled = rows.shuffled(using: &random)
      var longest = shuffled.map { _ in 1 }
      for end in shuffled.indices {
        for before in 0..<end where shuffled[before] < shuffled[end] {
          longest[end] = max(longest[end], longest[before] + 1)
        }
      }
      let rig = list(rows)
      let calls = rig.set(shuffled)
      #expect(calls.allSatisfy { if case .move = $0 { true } else { false } })
      #expect(calls.count == rows.count - (longest.max() ?? 0))
      #expect(rig.html == list(shuffled).html)
    }
  }

  @Test func attributesAndListenersChangeInPlace() {
    let rig = Rig(false) { $0 ? a(.title("t")).on(.click) {} : a(.id("i")) }
    let calls = rig.set(true)
    #expect(
      calls.prefix(2) == [
        .update(1, .attribute(name: "id", value: nil)),
        .update(1, .attribute(name: "title", value: "t")),
      ])
    #expect(calls.dropFirst(2) == [.update(1, .triggers([HTMLEvent.click.trigger]))])
  }

  @Test func onDisappearWaitsForTheRenderersCompletion() {
    let journal = Journal()
    let rig = Rig(true) { if $0 { p().onDisappear { journal.add("gone") } } }
    rig.renderer.defersUnmounts = true
    #expect(rig.set(false) == [.unmount([1])])
    #expect(journal.take() == [])
    rig.scheduler.run(rig.renderer.completeUnmounts)
    #expect(journal.take() == ["gone"])
  }
}
