import Weft

// Files are rows, so their names are only ever text and never part of a path.
extension Store {
  func files(of ticket: Ticket.ID) throws -> [TicketFile] {
    try database.rows(
      "SELECT id, name, length(bytes) FROM files WHERE ticket = \(ticket) ORDER BY id"
    ) { TicketFile(id: $0.int(0), name: $0.text(1), size: .bytes($0.int(2))) }
  }

  func contents(ofFile id: TicketFile.ID) throws -> TicketFile.Contents? {
    try database.rows("SELECT name, bytes FROM files WHERE id = \(id)") {
      TicketFile.Contents(name: $0.text(0), bytes: $0.bytes(1))
    }.first
  }

  func attach(_ file: TicketFile.Contents, to ticket: Ticket.ID) throws {
    try database.run(
      "INSERT INTO files (ticket, name, bytes) VALUES (\(ticket), \(file.name), \(file.bytes))")
  }
}
