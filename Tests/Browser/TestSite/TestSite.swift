import RandomTrees
import Weft

/// The pages that the browser tests visit.
@main struct TestSite: App {
  @Flag(help: "What the services page says.") var greetingText = "hello"
  @Flag(help: "Makes start-up fail.") var failStartUp = false
  @Flag(help: "Makes start-up hang.") var hangStartUp = false
  @Flag(help: "A number that nothing uses.") var workers = 1
  @Flag(help: "Serves islands to this origin.") var islandHost: String?
  @Flag(help: "The origin of a payment service.") var partner: String?
  @Flag(help: "A folder to serve under /public.") var publicFolder: String?
  @Flag(help: "The limit on a socket's message.") var messageSize = Limits().messageSize

  var security: SecuritySettings {
    SecuritySettings(islandHosts: islandHost.map { [$0] } ?? [], trustedProxies: ["127.0.0.1"])
  }

  var limits: Limits {
    var limits = Limits()
    limits.messageSize = messageSize
    limits.totalBodySize = 4 << 20
    return limits
  }

  var routes: some Routes {
    Page("/random/:seed") { RandomRun(seed: try $0.parameter("seed", as: Int.self)).view }
    Route(.get, "/random/:seed/steps") {
      try .json(RandomRun(seed: $0.parameter("seed", as: Int.self)).steps())
    }
    LayoutPages()
    ControlPages()
    ListPages()
    CompositionPages()
    TypingPages()
    NavigationPages()
    TransferPages()
    SavingPages()
    FaultPages()
    ResumePages()
    ElementPages()
    ScriptPages()
    StaticPages()
    TextPages()
    HostPages()
    SafetyPages()
    PlatformPages()
    if islandHost != nil { IslandRoutes() }
    if let partner { SecurityPages(partner: partner) }
    if let publicFolder { AssetPages(folder: publicFolder) }
    Page("/rows") { Rows() }
    Page("/blur") { Blur() }
    Page("/texts") { Texts() }
    Page("/nesting/:kind") { Nesting(kind: try $0.parameter("kind")) }
    Page("/namespaces") { Namespaces() }
    Page("/deep/:levels") { Nest(levels: try $0.parameter("levels", as: Int.self)) }
    Page("/slips") { Slips() }
    Page("/events") { Events() }
    Page("/fields") { Fields() }
    Page("/choices") { Choices() }
    Page("/slow-echo") { SlowEcho() }
    Page("/notes") { Notes(names: greetingText.split(separator: " ").map(String.init)) }
    Page("/late") { LateArrivals() }
    EmbeddedFile("/late.js", bytes: "document.title = 'ran'".utf8)
    Page("/services") { Services() }
    Route(.get, "/live-pages") { _ in .text("\(Services.liveCount.withLock { $0 })") }
    EmbeddedFile("/red.css", bytes: "body { color: rgb(255, 0, 0) }".utf8)
  }

  var head: some View {
    if publicFolder != nil { link(.rel("stylesheet"), .href("/public/app.css")) }
  }

  var backgroundTasks: [BackgroundTask] {
    [
      BackgroundTask { environment in
        defer { print("background task with \(environment.greeting) ended") }
        try await environment.clock.sleep(for: .seconds(86_400))
      }
    ]
  }

  func startUp(_ environment: inout AppEnvironment) async throws {
    if failStartUp { throw HTTPError(.internalServerError, "The database is missing.") }
    if hangStartUp {
      environment.log.warning("Start-up hangs.")
      try await Task.sleep(for: .seconds(86_400))
    }
    environment.greeting = greetingText
  }

  func shutDown(_ environment: AppEnvironment) async {
    print("shut down with \(Services.liveCount.withLock { $0 }) pages")
  }

  func report(_ error: any Error) {
    print("hook got \(error)")
  }
}
