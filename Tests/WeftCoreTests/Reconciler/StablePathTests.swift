import Testing
import WeftTesting

private enum Shelf { case top }

private struct Row: View {
  @State var draft = ""
  var body: some View {
    a().on(.click) {}
    div { b().on(.click) {} }
  }
}

private struct Library<Unused>: View {
  @State var query = ""

  var body: some View {
    ForEach([7], id: \.self) { _ in Row() }
    Row()
    section { Row().environment(\.clock, EnvironmentValues().clock) }
    if !query.isEmpty { "" } else { Row().key([Shelf.top]) }
  }
}

@Suite struct StablePathTests {
  @Test func pathsNameViewsKeysAndPropertiesAndNoElementOrAddress() throws {
    let scheduler = TestScheduler()
    let reconciler = scheduler.run {
      Reconciler(main { Library<Shelf>() }, renderer: TestRenderer(), scheduler: scheduler) {
        Issue.record($0)
      }
    }
    #expect(
      reconciler.tree.statePaths == [
        "Library.query", "Library/ForEach[7]/Row.draft", "Library/Row.draft", "Library/Row#2.draft",
        #"Library/if[false]/key[(top)]/Row.draft"#,
      ])
    #expect(reconciler.tree.handlerPath(for: "click", on: 4) == "Library/ForEach[7]/Row@click#2")
    #expect(reconciler.tree.handlerPath(for: "click", on: 5) == "Library/Row@click")
  }
}
