/// A service whose answers go into the patch log of the tab that asks. A replay gives them back in
/// their recorded order and at their recorded times, and does not call the service.
///
/// ```swift
/// extension Recorded<Orders> {
///   func order(_ id: Int) async throws -> Order? {
///     try await answer { try await $0.order(id) }
///   }
/// }
/// ```
///
/// In a tab that nothing records, and outside a tab, a call only goes to the service.
public struct Recorded<Service: Sendable>: Sendable {
  /// The service itself. Ask it directly for what must not be in a log, such as a password's hash.
  public let service: Service

  /// Wraps a service.
  public init(_ service: Service) {
    self.service = service
  }

  /// Returns what `ask` gets from the service, or in a replay what it got in the recorded visit.
  ///
  /// A replay knows a call by its `name`, which is that of the calling function by default, and by
  /// how many calls of that name the tab has made before. Arguments are not recorded.
  public func answer<Value: Codable>(
    to name: String = #function, _ ask: (Service) async throws -> Value
  ) async throws -> Value {
    guard let domain = TaskOwner.current as? Domain, let journal = domain.journal, domain.isCurrent
    else { return try await ask(service) }
    return try await journal.answer(from: "\(Service.self).\(name)", on: domain) {
      try await ask(service)
    }
  }

  /// Does the same for a call that returns nothing. A replay gives back its end or its error.
  public func answer(to name: String = #function, _ ask: (Service) async throws -> Void)
    async throws
  {
    let _: Bool = try await answer(to: name) { service -> Bool in
      try await ask(service)
      return true
    }
  }
}
