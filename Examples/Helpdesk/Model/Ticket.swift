import Foundation
import Weft

struct Ticket: Codable, Equatable, Identifiable {
  /// Carries each ticket that was opened or changed, as it is afterwards.
  static let changes = Topic<Ticket>("tickets")

  let id: Int
  let subject: String
  let customer: String
  let details: String
  let status: Status
  let priority: Priority
  let assignee: Agent?
  let opened: Date
  let updated: Date
  /// Counts the changes, since two agents' messages may arrive in either order.
  let revision: Int

  var path: String { "/tickets/\(id)" }
  var triage: Triage { Triage(status: status, priority: priority, assignee: assignee?.id) }
}

/// What agents may change about a ticket.
struct Triage: Codable, Equatable {
  var status: Status
  var priority: Priority
  var assignee: Agent.ID?
}
