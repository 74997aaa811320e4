import Weft

/// What is around every page of an agent's.
struct Shell: View {
  private static let online = Presence<Agent>("online")

  let content: RouteContent
  @Environment(\.agent) private var agent
  @Environment(\.session) private var session
  @Environment(\.location) private var location
  @Environment(\.flash) private var flash

  var body: some View {
    header(.class("bar")) {
      span(.class("brand")) {
        img(.src("/logo.svg"), .alt(""), .width(28), .height(28))
        "Helpdesk"
      }
      nav(.aria("label", "Main")) {
        tab("Tickets", to: "/tickets")
        tab("Board", to: "/board")
        tab("New ticket", to: "/tickets/new")
      }
      PresenceReader(Self.online) { members in
        div(.class("avatars"), .role("group"), .aria("label", "Online")) {
          ForEach(members) { Avatar(agent: $0.metadata) }
        }
      }
      span(.class("me")) { agent.name }
      Button("Sign out") {
        try await session.signOut()
        throw Redirect(to: "/sign-in")
      }
    }
    .present(in: Self.online, key: agent.id, metadata: agent)

    main(.class("page")) {
      p(.class("flash"), .role("status")) { if let flash { span { flash } } }
      content
    }
  }

  private func tab(_ title: String, to path: String) -> some View {
    a(.href(path), .aria("current", location.path == path ? "page" : nil)) { title }
  }
}
