extension Store {
  /// The page that the query asks for, or the nearest that exists.
  func listing(for query: TicketQuery) throws -> Listing {
    var listing = Listing(query: query, total: try count(query))
    listing.query.page = min(max(query.page, 1), listing.pageCount)
    listing.tickets = try tickets(query, offset: listing.offset, limit: Listing.pageSize)
    return listing
  }

  /// A lane for each status, with the tickets that were updated last.
  func lanes() throws -> [Lane] {
    // A board asks again at every change. Requests that it has given up on need no answer.
    try Task.checkCancellation()
    return try Status.allCases.map { status in
      let query = TicketQuery(status: status)
      return Lane(
        status: status, tickets: try tickets(query, offset: 0, limit: Lane.length),
        total: try count(query))
    }
  }

  private func count(_ query: TicketQuery) throws -> Int {
    let sql: SQL = "SELECT count(*) FROM tickets WHERE \(query.condition)"
    return try database.rows(sql) { $0.int(0) }.first ?? 0
  }

  private func tickets(_ query: TicketQuery, offset: Int, limit: Int) throws -> [Ticket] {
    // The inner query sorts and skips by ids alone, so only the rows that show are read whole.
    try database.rows(
      """
      \(Ticket.select) WHERE tickets.id IN (
        SELECT id FROM tickets WHERE \(query.condition)
        ORDER BY \(query.order) LIMIT \(limit) OFFSET \(offset))
      ORDER BY \(query.order)
      """, as: Ticket.init)
  }
}
