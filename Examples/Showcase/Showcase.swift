import Weft

@main struct Showcase: App {
  let title = "Weft Showcase"

  var routes: some Routes {
    Page("/") { IndexPage() }
    Page(Demo.counter.path) { DemoPage(.counter) { Counter() } }
    Page(Demo.clock.path) { DemoPage(.clock) { LiveClock() } }
    Page(Demo.todos.path) { DemoPage(.todos) { TodoList() } }
    Page(Demo.table.path) { DemoPage(.table) { Table() } }

    EmbeddedFile("/showcase.css", content: PackageResources.showcase_css)
    EmbeddedFile("/logo.svg", content: logo.utf8)
  }

  var head: some View {
    link(.rel("stylesheet"), .href("/showcase.css"))
    link(.rel("icon"), .href("/logo.svg"))
  }

  func errorPage(for error: HTTPError) -> some View {
    ProblemPage(error: error)
  }
}
