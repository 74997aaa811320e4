import Foundation
import WeftTesting

@testable import Helpdesk

/// A helpdesk with a database of its own, which goes when the test ends.
final class Desk {
  static let ticketCount = 60
  static let summary: TestQuery = ".weft-bar-bottom [role=status]"
  static let authors: TestQuery = "[role=log] .weft-group-label .weft-text:nth-child(2)"
  static let comments: TestQuery = "[role=log] .weft-group-box > .weft-text"
  /// Hashing is slow on purpose, so all tests share one.
  private static let passwordHash = Task { try await Password.hash(Demo.password) }

  let store: Store
  private let folder = FileManager.default.temporaryDirectory.appending(path: "helpdesk-\(UUID())")

  init() async throws {
    try FileManager.default.createDirectory(at: folder, withIntermediateDirectories: true)
    store = Store(path: folder.appending(path: "helpdesk.sqlite").path)
    try await store.addDemo(tickets: Self.ticketCount, passwordHash: Self.passwordHash.value)
  }

  deinit {
    try? FileManager.default.removeItem(at: folder)
  }

  func open(_ url: String, as user: String? = "agent1") async throws -> TestPage {
    var app = Helpdesk()
    app.database = store.path
    return try await TestPage(app, at: url, user: user)
  }

  @discardableResult
  func add(_ subject: String, details: String = "Details") async throws -> Ticket {
    let draft = TicketDraft(customer: "someone@example.com", subject: subject, details: details)
    return try await store.open(draft, files: [], at: Date(timeIntervalSince1970: 1_800_000_000))
  }
}

extension TestPage {
  func texts(_ query: TestQuery) throws -> [String] { try findAll(query).map(\.text) }

  func click(link name: String) async throws { try await click(.role("link", name: name)) }
}
