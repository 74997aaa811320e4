import WeftCore

/// The words for each ``FieldProblem``. Set it as the environment's `fieldMessages`.
public struct FieldMessages: Sendable {
  private let replacement: @Sendable (FieldProblem) -> String?

  /// Creates messages. Where `replacement` returns nil, the English one stays.
  public init(_ replacement: @escaping @Sendable (FieldProblem) -> String?) {
    self.replacement = replacement
  }

  func text(for problem: FieldProblem) -> String { replacement(problem) ?? problem.description }
}

extension EnvironmentValues {
  private enum FieldMessagesKey: EnvironmentKey {
    static let defaultValue = FieldMessages { _ in nil }
  }

  /// The messages that bound fields show.
  public var fieldMessages: FieldMessages {
    get { self[FieldMessagesKey.self] }
    set { self[FieldMessagesKey.self] = newValue }
  }
}
