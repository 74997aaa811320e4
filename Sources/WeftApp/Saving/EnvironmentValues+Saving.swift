/// Stores the page's state at once. Await it before a side effect that must not happen twice.
///
/// ```swift
/// @Environment(\.checkpoint) var checkpoint
/// …
/// payment = .started(id)
/// try await checkpoint()
/// try await bank.charge(id)
/// ```
public struct CheckpointAction {
  fileprivate let record: TabRecord?

  /// Returns once the store has the state as it is.
  ///
  /// - Throws: A ``SavingProblem`` if it could not be stored within five seconds.
  public func callAsFunction() async throws {
    guard let record else {
      throw SavingProblem(
        "An island or a static render saves no state. Use `checkpoint` in a page.")
    }
    try await record.checkpoint()
  }
}

/// Tells views that their page was live before, in a session that has ended.
///
/// ```swift
/// @Environment(\.restoration) var restoration
/// …
/// if restoration?.mayHaveLostEvent == true { Text("Please check your last change.") }
/// ```
public struct Restoration: Equatable, Sendable {
  /// Whether an event may have run that the restored state does not show, or shows only in part,
  /// as when a view had to start fresh. That event is not run again.
  public let mayHaveLostEvent: Bool
}

extension EnvironmentValues {
  /// The tab's record. An island, a static render and an app with no store have none.
  var tabRecord: TabRecord? {
    get { self[ofType: TabRecord.self] }
    set { self[ofType: TabRecord.self] = newValue }
  }

  /// Stores the page's state at once.
  public var checkpoint: CheckpointAction { CheckpointAction(record: tabRecord) }

  /// Nil unless the page was rebuilt after a restart, a deploy or a long time offline.
  public var restoration: Restoration? { tabRecord?.restoration }
}
