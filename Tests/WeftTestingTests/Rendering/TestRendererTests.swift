import Testing
import WeftTesting

@testable import TestSupport

private struct Letters: View {
  @State var letters = "ab"
  var disappeared: (Character) -> Void = { _ in }

  var body: some View {
    ul {
      ForEach(Array(letters), id: \.self) { letter in
        li { "\(letter)" }.onDisappear { disappeared(letter) }
      }
    }
    .on(.input) { letters = $0.value }
  }
}

@Suite struct TestRendererTests {
  private let renderer = TestRenderer()
  private let scheduler = TestScheduler()

  private func mount(_ view: some View) -> Reconciler {
    scheduler.run {
      Reconciler(view, renderer: renderer, scheduler: scheduler) { Issue.record($0) }
    }
  }

  @Test func aDisabledViewTakesNoClick() {
    let renderer = TestRenderer()
    let scheduler = TestScheduler()
    var clicked: [String] = []
    let reconciler = scheduler.run {
      let view = Group {
        element("key").on(.click) { clicked.append("disabled") }.disabled(true)
        element("key").on(.click) { clicked.append("enabled") }
      }
      return Reconciler(view, renderer: renderer, scheduler: scheduler) { Issue.record($0) }
    }
    for id in 1...2 { scheduler.run { reconciler.send("click", to: id) } }
    #expect(clicked == ["enabled"])
  }

  @Test func recordsAnUpdate() {
    let reconciler = mount(Tally())
    _ = renderer.takeCalls()
    scheduler.run { reconciler.send("click", to: 3) }
    #expect(renderer.takeCalls() == [.update(2, .text("1"))])
  }

  @Test func recordsMountsMovesAndUnmounts() {
    let reconciler = mount(Letters())
    func calls(showing letters: String) -> [TestRenderer.Call] {
      scheduler.run { reconciler.send("input", values: [letters], to: 1) }
      return renderer.takeCalls()
    }
    #expect(
      renderer.takeCalls() == [
        .mount("<ul><li>a</li><li>b</li></ul>", ids: 1..<6, in: 0, after: nil)
      ])
    #expect(calls(showing: "abc") == [.mount("<li>c</li>", ids: 6..<8, in: 1, after: 4)])
    #expect(calls(showing: "cab") == [.move([6], after: nil)])
    #expect(calls(showing: "c") == [.unmount([2, 4])])
    #expect(renderer.html == "<ul><li>c</li></ul>")
  }

  @Test func defersUnmounts() {
    let journal = Journal()
    let reconciler = mount(Letters { journal.add("\($0)") })
    renderer.defersUnmounts = true
    scheduler.run(reconciler.start)
    scheduler.run { reconciler.send("input", values: ["a"], to: 1) }
    #expect(journal.take() == [])
    scheduler.run(renderer.completeUnmounts)
    #expect(journal.take() == ["b"])
  }
}
