import Weft

@main struct Helpdesk: App {
  @Flag(help: "The SQLite file of the tickets.") var database = "helpdesk.sqlite"
  @Flag(help: "How many tickets to generate for a new database.") var demoTickets = 50_000

  func startUp(_ environment: inout AppEnvironment) async throws {
    let store = Store(path: database)
    if try await store.agents().isEmpty {
      try await store.addDemo(tickets: demoTickets, passwordHash: Password.hash(Demo.password))
    }
    environment.store = Recorded(store)
    environment.signInAttempts = Shared(SignInAttempts())
  }

  var routes: some Routes {
    Page("/sign-in") { request in SignInPage(next: try request.query("next")) }

    Guard { request in
      _ = try await request.agent()
    } routes: {
      AgentPages()
      Downloads()
    }

    Route(.get, "/") { _ in throw Redirect(to: "/tickets") }
    EmbeddedFile("/helpdesk.css", bytes: PackageResources.helpdesk_css)
    EmbeddedFile("/logo.svg", bytes: PackageResources.logo_svg)
  }

  var head: some View {
    link(.rel("stylesheet"), .href("/helpdesk.css"))
    link(.rel("icon"), .href("/logo.svg"))
  }

  func errorPage(for error: HTTPError) -> some View {
    ProblemPage(error: error)
  }
}
