import Weft

/// The pages for those who have signed in, each with what it loads before first paint.
struct AgentPages: Routes {
  var routes: some Routes {
    Layout { request in
      try await request.agent()
    } content: { agent, content in
      Shell(content: content).environment(\.agent, agent)
    } routes: {
      Page("/tickets") { request in
        let store = request.environment.store
        return try await ListPage(
          listing: store.listing(for: TicketQuery(request)), agents: store.agents())
      }
      Page("/tickets/new") { NewTicketPage() }
      Page("/tickets/:id") { request in
        let store = request.environment.store
        let id = try request.parameter("id", as: Ticket.ID.self)
        guard let ticket = try await store.ticket(id) else {
          throw HTTPError(.notFound, "There is no ticket #\(id).")
        }
        return try await TicketPage(
          ticket, files: store.files(of: id), comments: store.comments(on: id),
          agents: store.agents())
      }
      Page("/board") { request in BoardPage(try await request.environment.store.lanes()) }
    }
  }
}
