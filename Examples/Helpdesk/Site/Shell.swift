import Weft

/// What is around every page of an agent's.
struct Shell: View {
  private struct Notice: Identifiable {
    let id: String
  }

  private static let online = Presence<Agent>("online")

  let content: RouteContent
  @State(saved: false) private var notice: Notice?
  @Environment(\.agent) private var agent
  @Environment(\.session) private var session
  @Environment(\.flash) private var flash

  var body: some View {
    NavigationSplitView {
      sidebar.navigationTitle("Helpdesk").toolbar { ToolbarItem(placement: .bottomBar) { account } }
    } detail: {
      content
    }
    .present(in: Self.online, key: agent.id, metadata: agent)
    .onChange(of: flash, initial: true) { notice = flash.map(Notice.init) }
    .toast(item: $notice) { Text($0.id) }
  }

  private var sidebar: some View {
    List {
      Link(destination: "/tickets") { Label("All tickets", systemImage: "tray") }
      Link(destination: "/board") { Label("Board", systemImage: "rectangle.split.3x1") }
      Link(destination: "/tickets/new") { Label("New ticket", systemImage: "square.and.pencil") }
      Section("Status") {
        ForEach(Status.allCases, id: \.self) { status in
          Link(destination: TicketQuery(status: status).url()) {
            Label(status.title, systemImage: status.icon)
          }
        }
      }
      Section("Online") {
        PresenceReader(Self.online) { members in
          HStack(spacing: 4) { ForEach(members) { Avatar(agent: $0.metadata) } }.flexWrap()
            .accessibilityLabel("Online")
        }
      }
    }
  }

  private var account: some View {
    Menu(agent.name, systemImage: "person.crop.circle") {
      Button("Sign out", systemImage: "rectangle.portrait.and.arrow.right") {
        try await session.signOut()
        throw Redirect(to: "/sign-in")
      }
    }
    .labelStyle(.titleAndIcon)
    .frame(maxWidth: .infinity)
  }
}
