import Foundation
import Weft

/// The list of tickets. Its search, order and page are in the URL, and the loader runs again as they change.
struct ListPage: View {
  let listing: Listing
  let agents: [Agent]
  @State private var selection: Set<Ticket.ID> = []
  @State private var lastChange: BulkChange?
  @QueryParameter("q") private var search = ""
  @QueryParameter("page") private var page = 1
  @Environment(\.store) private var store
  @Environment(\.publish) private var publish
  @Environment(\.clock) private var clock
  @Environment(\.navigate) private var navigate
  @Environment(\.location) private var location

  var body: some View {
    content
      .contextMenu(forSelectionType: Ticket.ID.self) { ids in
        if ids.count == 1, let id = ids.first {
          Link(destination: "/tickets/\(id)") { Label("Open", systemImage: "arrow.up.right") }
        }
        actions(for: ids)
      } primaryAction: { ids in
        if ids.count == 1, let id = ids.first { navigate("/tickets/\(id)") }
      }
      .navigationTitle(listing.query.status.map { "\($0.title) tickets" } ?? "All tickets")
      .searchable(
        text: searchText.paced(.debounce(.milliseconds(200))),
        prompt: "Search tickets"
      )
      .toolbar {
        Menu(
          selection.isEmpty ? "Actions" : "\(selection.count) selected", systemImage: "checklist"
        ) { actions(for: selection) }
        .disabled(selection.isEmpty)
        Link(destination: listing.query.url("/tickets.csv")) {
          Label("Export CSV", systemImage: "square.and.arrow.down")
        }
        .attributes(.rel("external"))
        ToolbarItem(placement: .bottomBar) { Pager(listing: listing) }
      }
      // An action must not reach tickets that no longer show.
      .onChange(of: listing.tickets.map(\.id)) { _, ids in selection.formIntersection(ids) }
      .toast(item: $lastChange) { change in
        Text(change.summary)
        Button("Undo") { try await show(store.undo(change, at: clock.date)) }
      }
  }

  @ViewBuilder private var content: some View {
    if listing.tickets.isEmpty {
      ContentUnavailableView.search(text: listing.query.search)
    } else {
      TicketTable(listing: listing, selection: $selection)
    }
  }

  private var searchText: Binding<String> {
    Binding(
      get: { search },
      set: {
        search = String($0.prefix(200))
        page = 1
      })
  }

  @ViewBuilder private func actions(for ids: Set<Ticket.ID>) -> some View {
    Button("Mark as solved", systemImage: "checkmark.circle") {
      try await change(ids, .status(.solved))
    }
    Menu("Status", systemImage: "clock") {
      ForEach(Status.allCases, id: \.self) { status in
        Button(status.title) { try await change(ids, .status(status)) }
      }
    }
    Menu("Priority", systemImage: "flag") {
      ForEach(Priority.allCases, id: \.self) { priority in
        Button(priority.title) { try await change(ids, .priority(priority)) }
      }
    }
    Menu("Assign to", systemImage: "person") {
      ForEach(agents) { agent in Button(agent.name) { try await change(ids, .assignee(agent.id)) } }
      Divider()
      Button("Nobody") { try await change(ids, .assignee(nil)) }
    }
  }

  private func change(_ ids: Set<Ticket.ID>, _ edit: BulkChange.Edit) async throws {
    let result = try await store.change(ids.sorted(), edit, at: clock.date)
    let (change, tickets) = (result.change, result.tickets)
    lastChange = change
    selection.subtract(ids)
    show(tickets)
  }

  private func show(_ changed: [Ticket]) {
    for ticket in changed { publish(ticket, to: Ticket.changes) }
    navigate(location.description, replacing: true)
  }
}
