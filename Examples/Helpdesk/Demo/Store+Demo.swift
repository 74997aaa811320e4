extension Store {
  /// Fills a new database. The demo's password is no secret, so its agents can share one hash;
  /// a real account gets its own.
  func addDemo(tickets count: Int, passwordHash: String) throws {
    try database.transaction {
      for agent in Demo.agents {
        try database.run("INSERT INTO agents VALUES (\(agent.id), \(agent.name), \(passwordHash))")
      }
      var generator = TicketGenerator()
      for id in stride(from: 1, through: count, by: 1) { try insert(generator.ticket(id)) }
    }
  }
}
