import Foundation
import Weft

// What pages ask of the store. The answers go into patch logs, so a visit replays with no database.
extension Recorded<Store> {
  func agents() async throws -> [Agent] {
    try await answer { try await $0.agents() }
  }

  func agent(_ id: Agent.ID) async throws -> Agent? {
    try await answer { try await $0.agent(id) }
  }

  func listing(for query: TicketQuery) async throws -> Listing {
    try await answer { try await $0.listing(for: query) }
  }

  func lanes() async throws -> [Lane] {
    try await answer { try await $0.lanes() }
  }

  func ticket(_ id: Ticket.ID) async throws -> Ticket? {
    try await answer { try await $0.ticket(id) }
  }

  func files(of ticket: Ticket.ID) async throws -> [TicketFile] {
    try await answer { try await $0.files(of: ticket) }
  }

  func comments(on ticket: Ticket.ID) async throws -> [TicketComment] {
    try await answer { try await $0.comments(on: ticket) }
  }

  func open(_ draft: TicketDraft, files: [TicketFile.Contents], at now: Date) async throws -> Ticket
  {
    try await answer { try await $0.open(draft, files: files, at: now) }
  }

  func change(_ id: Ticket.ID, at now: Date, by edit: @Sendable (inout Triage) -> Void) async throws
    -> Ticket?
  {
    try await answer { try await $0.change(id, at: now, by: edit) }
  }

  func change(_ ids: [Ticket.ID], _ edit: BulkChange.Edit, at now: Date) async throws
    -> Store.BulkResult
  {
    try await answer { try await $0.change(ids, edit, at: now) }
  }

  func undo(_ bulk: BulkChange, at now: Date) async throws -> [Ticket] {
    try await answer { try await $0.undo(bulk, at: now) }
  }

  func comment(_ typed: String, on ticket: Ticket.ID, by author: Agent, at now: Date) async throws
    -> TicketComment
  {
    try await answer { try await $0.comment(typed, on: ticket, by: author, at: now) }
  }
}

// These are not recorded. A hash is a secret, and a download belongs to no tab.
extension Recorded<Store> {
  var path: String { service.path }

  func passwordHash(of id: Agent.ID) async throws -> String? {
    try await service.passwordHash(of: id)
  }

  func contents(ofFile id: TicketFile.ID) async throws -> TicketFile.Contents? {
    try await service.contents(ofFile: id)
  }
}
