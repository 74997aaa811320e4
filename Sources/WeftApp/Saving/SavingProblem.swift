/// Why state was not saved, or not restored. It never quotes a value.
public struct SavingProblem: Error, CustomStringConvertible {
  /// What happened, and what it costs.
  public let description: String

  init(_ description: String) {
    self.description = description
  }
}
