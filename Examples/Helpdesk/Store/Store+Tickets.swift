import Foundation

extension Store {
  func ticket(_ id: Ticket.ID) throws -> Ticket? {
    try database.rows("\(Ticket.select) WHERE tickets.id = \(id)", as: Ticket.init).first
  }

  /// Stores a ticket together with its files, or nothing.
  func open(_ draft: TicketDraft, files: [TicketFile.Contents], at now: Date) throws -> Ticket {
    try database.transaction {
      let last = try database.rows("SELECT max(id) FROM tickets") { $0.int(0) }.first ?? 0
      let ticket = Ticket(
        id: last + 1, subject: draft.subject.oneLine, customer: draft.customer.trimmed.lowercased(),
        details: draft.details.paragraphs, status: .new, priority: draft.priority, assignee: nil,
        opened: now, updated: now, revision: 0)
      try insert(ticket)
      for file in files { try attach(file, to: ticket.id) }
      return ticket
    }
  }

  /// Adds a ticket and indexes it for searches. Call it in a transaction.
  func insert(_ ticket: Ticket) throws {
    try database.run(
      """
      INSERT INTO tickets
        (id, subject, customer, details, status, priority, assignee, opened, updated)
      VALUES (\(ticket.id), \(ticket.subject), \(ticket.customer), \(ticket.details),
        \(ticket.status.rawValue), \(ticket.priority.rawValue), \(ticket.assignee?.id),
        \(ticket.opened), \(ticket.updated))
      """)
    try database.index(ticket)
  }

  /// Returns the ticket as it is afterwards, or nil if there is none or nothing has changed.
  func change(_ id: Ticket.ID, at now: Date, by edit: (inout Triage) -> Void) throws -> Ticket? {
    try database.transaction {
      guard let old = try ticket(id)?.triage else { return nil }
      var new = old
      edit(&new)
      guard new != old else { return nil }
      try database.run(
        """
        UPDATE tickets SET status = \(new.status.rawValue), priority = \(new.priority.rawValue),
          assignee = \(new.assignee), updated = \(now), revision = revision + 1
        WHERE id = \(id)
        """)
      return try ticket(id)
    }
  }
}

extension Ticket {
  /// The start of a query whose rows `init(_:)` reads.
  static let select: SQL = """
    SELECT tickets.id, subject, customer, details, status, priority, agents.id, agents.name,
      opened, updated, revision
    FROM tickets LEFT JOIN agents ON agents.id = assignee
    """

  init(_ row: Row) {
    self.init(
      id: row.int(0), subject: row.text(1), customer: row.text(2), details: row.text(3),
      status: Status(rawValue: row.int(4)) ?? .new,
      priority: Priority(rawValue: row.int(5)) ?? .normal,
      assignee: row.isNull(6) ? nil : Agent(row, from: 6), opened: row.date(8),
      updated: row.date(9), revision: row.int(10))
  }
}
