import Weft

struct TicketTable: View {
  let listing: Listing

  var body: some View {
    table {
      thead {
        tr {
          heading("Number", for: .number)
          heading("Subject", for: .subject)
          heading("Customer", for: .customer)
          heading("Status", for: .status)
          heading("Priority", for: .priority)
          th(.class("assignee")) { "Assignee" }
          heading("Updated", for: .updated)
        }
      }
      tbody { ForEach(listing.tickets) { TicketRow(ticket: $0) } }
    }
  }

  /// A link that sorts by the column, or reverses the order if that is so already.
  private func heading(_ title: String, for column: TicketQuery.Column) -> some View {
    let query = listing.query
    let direction = query.sort != column ? nil : query.isDescending ? "descending" : "ascending"
    let href = query.href { ($0.sort, $0.isDescending) = (column, direction == "ascending") }
    return th(.aria("sort", direction)) { a(href) { title } }
  }
}

private struct TicketRow: View, Equatable {
  let ticket: Ticket

  var body: some View {
    tr {
      td(.class("number")) { "#\(ticket.id)" }
      td(.class("subject")) { a(.href(ticket.path)) { ticket.subject } }
      td(.class("customer")) { ticket.customer }
      td { Badge(ticket.status) }
      td { Badge(ticket.priority) }
      td(.class("assignee")) { ticket.assignee?.name ?? "Nobody" }
      td(.class("updated")) { Timestamp(date: ticket.updated) }
    }
  }
}
