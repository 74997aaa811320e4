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
  fileprivate let tab: TabState?

  /// Returns once the store has the state as it is.
  ///
  /// - Throws: A ``SavingProblem`` if it could not be stored within five seconds.
  public func callAsFunction() async throws {
    guard let tab else {
      throw SavingProblem(
        "An island or a static render saves no state. Use `checkpoint` in a page.")
    }
    try await tab.checkpoint()
  }
}

extension EnvironmentValues {
  /// Stores the page's state at once.
  public var checkpoint: CheckpointAction { CheckpointAction(tab: tabState) }
}
