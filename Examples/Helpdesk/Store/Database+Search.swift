extension Database {
  /// Lets searches find a ticket.
  func index(_ ticket: Ticket) throws {
    try run(
      """
      INSERT INTO search (rowid, id, subject, customer, details)
      VALUES (\(ticket.id), \(ticket.id), \(ticket.subject.searchText), \(ticket.customer.searchText),
        \(ticket.details.searchText))
      """)
  }

  /// Indexes all tickets again, if an earlier version has indexed them.
  func updateIndex() throws {
    guard try rows("PRAGMA user_version", as: { $0.int(0) }) != [1] else { return }
    try transaction {
      try run("INSERT INTO search (search) VALUES ('delete-all')")
      for ticket in try rows(Ticket.select, as: Ticket.init) { try index(ticket) }
      try run(script: "PRAGMA user_version = 1")
    }
  }
}
