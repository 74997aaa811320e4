import Foundation

/// One edit of several tickets, with what it takes to undo it. It is `Codable`, so Undo outlasts a restart.
struct BulkChange: Codable, Identifiable {
  enum Edit: Codable, Equatable {
    case status(Status)
    case priority(Priority)
    case assignee(Agent.ID?)

    func apply(to triage: inout Triage) {
      switch self {
      case .status(let status): triage.status = status
      case .priority(let priority): triage.priority = priority
      case .assignee(let assignee): triage.assignee = assignee
      }
    }

    /// Returns the edit of the same field that gives it the value that it has in `triage`.
    func reading(_ triage: Triage) -> Edit {
      switch self {
      case .status: .status(triage.status)
      case .priority: .priority(triage.priority)
      case .assignee: .assignee(triage.assignee)
      }
    }
  }

  let id: String
  let edit: Edit
  /// For each ticket that has changed, the edit that takes it back.
  let reversals: [Ticket.ID: Edit]

  var summary: String {
    switch reversals.count {
    case 0: "Nothing had to change."
    case 1: "1 ticket was changed."
    default: "\(reversals.count) tickets were changed."
    }
  }
}
