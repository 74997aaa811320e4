import Weft

/// A file that is attached to a ticket.
struct TicketFile: Codable, Equatable, Identifiable {
  struct Contents {
    let name: String
    let bytes: [UInt8]
  }

  let id: Int
  let name: String
  let size: FileSize
}
