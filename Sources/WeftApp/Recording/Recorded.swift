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
  ///
  /// Give as `subject` an argument that holds a new id, such as a record with a fresh `UUID()`. Its ids are
  /// logged, so that a replay can put today's in their place in this answer and in later ones.
  public func answer<Value: Codable>(
    to name: String = #function, about subject: Any? = nil, _ ask: (Service) async throws -> Value
  ) async throws -> Value {
    guard let domain = TaskOwner.current as? Domain, let journal = domain.journal, domain.isCurrent
    else { return try await ask(service) }
    let ids = subject.map(generatedIDs) ?? []
    return try await journal.answer(from: "\(Service.self).\(name)", about: ids, on: domain) {
      try await ask(service)
    }
  }

  /// Does the same for a call that returns nothing. A replay gives back its end or its error.
  public func answer(
    to name: String = #function, about subject: Any? = nil, _ ask: (Service) async throws -> Void
  )
    async throws
  {
    let _: Bool = try await answer(to: name, about: subject) { service -> Bool in
      try await ask(service)
      return true
    }
  }
}

/// Returns the first ids in a value that would be others in another run.
private func generatedIDs(in value: Any) -> [String] {
  var text = ""
  dump(value, to: &text, maxDepth: 6, maxItems: 2000)
  var seen: Set<String> = []
  return text.cutAtGeneratedIDs.ids.filter { seen.insert($0).inserted }
}
