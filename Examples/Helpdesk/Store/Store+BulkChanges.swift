import Foundation

extension Store {
  /// A change, and the tickets that it has changed as they are afterwards.
  struct BulkResult: Codable {
    let change: BulkChange
    let tickets: [Ticket]
  }

  func change(_ ids: [Ticket.ID], _ edit: BulkChange.Edit, at now: Date) throws -> BulkResult {
    var reversals: [Ticket.ID: BulkChange.Edit] = [:]
    let changed = try ids.compactMap { id in
      try change(id, at: now) { triage in
        if edit.reading(triage) != edit { reversals[id] = edit.reading(triage) }
        edit.apply(to: &triage)
      }
    }
    let name = changed.map { "\($0.id).\($0.revision)" }.joined(separator: " ")
    return BulkResult(
      change: BulkChange(id: name, edit: edit, reversals: reversals), tickets: changed)
  }

  /// Takes a change back, except where another agent has changed the same field since.
  func undo(_ bulk: BulkChange, at now: Date) throws -> [Ticket] {
    try bulk.reversals.sorted { $0.key < $1.key }.compactMap { id, reversal in
      try change(id, at: now) { if bulk.edit.reading($0) == bulk.edit { reversal.apply(to: &$0) } }
    }
  }
}
