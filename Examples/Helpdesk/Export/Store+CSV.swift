import Foundation

extension Store {
  static let csvHeader = [
    "Number", "Subject", "Customer", "Status", "Priority", "Assignee", "Opened (UTC)", "Details",
  ]

  /// Every ticket that matches, in the query's order, whatever its page.
  func ids(matching query: TicketQuery) throws -> [Ticket.ID] {
    let sql: SQL = "SELECT id FROM tickets WHERE \(query.condition) ORDER BY \(query.order)"
    return try database.rows(sql) { $0.int(0) }
  }

  /// A row for each of these tickets, in their order.
  func csv(ofTickets ids: ArraySlice<Ticket.ID>) throws -> CSV {
    var csv = CSV()
    for id in ids {
      try database.run("\(Ticket.select) WHERE tickets.id = \(id)") { row in
        let ticket = Ticket(row)
        csv.append([
          .number(ticket.id), .text(ticket.subject), .text(ticket.customer),
          .text(ticket.status.title), .text(ticket.priority.title),
          .text(ticket.assignee?.name ?? ""), .date(ticket.opened), .text(ticket.details),
        ])
      }
    }
    return csv
  }
}
