import Weft
import WeftRedis

@main struct Showcase: App {
  let title = "Weft Showcase"
  private let sharedCount = Shared(0)

  @Flag(help: "Join a cluster through this Redis, such as redis://localhost.") var redis: String?
  @Flag(help: "Serve Prometheus metrics at /metrics.") var metrics = false

  func startUp(_ environment: inout AppEnvironment) throws {
    if let redis { try environment.joinCluster(named: "showcase", redis: redis) }
    ChatRoom.open(in: &environment)
    _ = try Languages.catalog.get()
  }

  var routes: some Routes {
    Layout { content in
      SiteHeader()
      content
    } routes: {
      Page("/") { IndexPage() }
      Page(Demo.counter.path) { DemoPage(.counter) { Counter() } }
      Page("/counter/shared") { SharedCounter(count: sharedCount) }
      Page(Demo.clock.path) { DemoPage(.clock) { LiveClock() } }
      for filter in TodoFilter.allCases {
        Page(filter.path, key: "todos") { DemoPage(.todos) { TodoList(filter: filter) } }
      }
      Page(Demo.table.path) { DemoPage(.table) { FabricTable() } }
      Page("/table/plain") { DemoPage(.table) { PlainTable() } }
      Page("/table/stateful") { DemoPage(.table) { StatefulTable() } }
      Page(Demo.form.path) { DemoPage(.form) { SignUp().stylesheet("/form.css") } }
      Page(Demo.upload.path) { DemoPage(.upload) { Uploader().stylesheet("/upload.css") } }
      Page(Demo.interop.path) { DemoPage(.interop) { Interop().stylesheet("/interop.css") } }
      Page(Demo.gallery.path) { DemoPage(.gallery) { Gallery() } }
      Page(Demo.list.path) { DemoPage(.list) { LongList() } }
      Page(Demo.wizard.path) { DemoPage(.wizard) { Wizard() } }
      Page(Demo.chat.path) { DemoPage(.chat) { Chat() } }
      Page(Demo.languages.path) { request in
        Languages(opened: request.environment.clock.date).stringCatalog(try Languages.catalog.get())
      }
      Page(Demo.dashboard.path) { DemoPage(.dashboard) { Dashboard() } }
      Page(Demo.assistant.path) { DemoPage(.assistant) { Assistant() } }
    }

    if metrics { MetricsRoute("/metrics") }
    EmbeddedFile("/form.css", bytes: PackageResources.form_css)
    EmbeddedFile("/upload.css", bytes: PackageResources.upload_css)
    EmbeddedFile("/interop.css", bytes: PackageResources.interop_css)
    EmbeddedFile("/chart.js", bytes: PackageResources.chart_js)
    EmbeddedFile("/showcase.css", bytes: PackageResources.showcase_css)
    EmbeddedFile("/logo.svg", bytes: logo.utf8)
  }

  var head: some View {
    link(.rel("stylesheet"), .href("/showcase.css"))
    link(.rel("icon"), .href("/logo.svg"))
  }

  func errorPage(for error: HTTPError) -> some View {
    ProblemPage(error: error)
  }
}
