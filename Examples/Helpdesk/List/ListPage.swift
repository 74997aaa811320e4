import Weft

/// The ticket table. It has no state: each control changes the URL, and the loader runs again.
struct ListPage: View {
  let listing: Listing

  var body: some View {
    div(.class("heading")) {
      h1 { "Tickets" }
      a(listing.query.href("/tickets.csv"), .class("button"), .rel("external")) { "Export CSV" }
    }
    .navigationTitle("Tickets · Helpdesk")

    div(.class("filters")) {
      SearchField()
      nav(.class("segments"), .aria("label", "Status")) {
        filter(for: nil)
        ForEach(Status.allCases, id: \.self) { filter(for: $0) }
      }
    }
    div(.class("card listing")) {
      if listing.tickets.isEmpty {
        p(.class("empty")) { "Try fewer words, or another status." }
      } else {
        TicketTable(listing: listing)
      }
      Pager(listing: listing)
    }
  }

  private func filter(for status: Status?) -> some View {
    let isCurrent = status == listing.query.status
    return a(listing.query.href { $0.status = status }, .aria("current", isCurrent ? "true" : nil))
    {
      status?.title ?? "All"
    }
  }
}
