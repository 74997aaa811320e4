import Foundation
import Weft

struct TicketComment: Codable, Equatable, Identifiable {
  let id: Int
  let author: Agent
  let text: String
  let written: Date

  /// Carries each new comment on a ticket.
  static func topic(of ticket: Ticket.ID) -> Topic<TicketComment> { Topic("comments \(ticket)") }
}
