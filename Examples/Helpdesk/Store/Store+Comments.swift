import Foundation

extension Store {
  /// Oldest first.
  func comments(on ticket: Ticket.ID) throws -> [TicketComment] {
    try database.rows(
      """
      SELECT comments.id, agents.id, agents.name, text, written
      FROM comments JOIN agents ON agents.id = author WHERE ticket = \(ticket) ORDER BY comments.id
      """
    ) { row in
      TicketComment(
        id: row.int(0), author: Agent(row, from: 1), text: row.text(3), written: row.date(4))
    }
  }

  func comment(_ typed: String, on ticket: Ticket.ID, by author: Agent, at now: Date) throws
    -> TicketComment
  {
    let text = typed.paragraphs
    return try database.transaction {
      try database.run(
        "UPDATE tickets SET updated = \(now), revision = revision + 1 WHERE id = \(ticket)")
      let id = try database.insert(
        """
        INSERT INTO comments (ticket, author, text, written)
        VALUES (\(ticket), \(author.id), \(text), \(now))
        """)
      return TicketComment(id: id, author: author, text: text, written: now)
    }
  }
}
