import Foundation

extension Store {
  /// Every ticket that matches, in the query's order, whatever its page.
  func csv(for query: TicketQuery) throws -> [UInt8] {
    var csv = CSV(header: [
      "Number", "Subject", "Customer", "Status", "Priority", "Assignee", "Opened (UTC)", "Details",
    ])
    try database.run("\(Ticket.select) WHERE \(query.condition) ORDER BY \(query.order)") { row in
      let ticket = Ticket(row)
      csv.append([
        .number(ticket.id), .text(ticket.subject), .text(ticket.customer),
        .text(ticket.status.title), .text(ticket.priority.title),
        .text(ticket.assignee?.name ?? ""), .date(ticket.opened), .text(ticket.details),
      ])
    }
    return csv.bytes
  }
}
