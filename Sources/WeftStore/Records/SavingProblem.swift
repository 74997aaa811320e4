/// Why state was not saved, or not restored. It never quotes a value.
public struct SavingProblem: Error, CustomStringConvertible {
  /// What happened, and what it costs.
  public let description: String
  /// Tells repeats of a problem from other problems, so it must hold no data.
  let kind: String
  /// What the store has failed to do, if that is the problem.
  private(set) var failure: Failure?

  enum Failure { case read, write }

  package init(_ description: String, kind: String? = nil) {
    self.description = description
    self.kind = kind ?? description
  }

  private init(_ description: String, kind: String, failure: Failure) {
    self.init(description, kind: kind)
    self.failure = failure
  }

  static let backlog = Self("The session store is too far behind. Check its load and its link.")
  static let corrupt = Self("A saved value is corrupt, and its view starts fresh.")
  static let changedBeforeRead = Self(
    "A change to @AppStorage was dropped: it was made before the store could be read, and cannot "
      + "be merged with what that holds.")
  static let clash = Self(
    "Two changes to one @AppStorage value were made at once, and cannot be merged. The later "
      + "one is kept. Give the elements of a list an `id`, and separate values their own keys.")

  static func unreadable(_ error: any Error) -> Self {
    Self("The session store cannot be read. \(error)", kind: "read", failure: .read)
  }

  static func unwritable(_ error: any Error) -> Self {
    Self("State is not being saved. \(error)", kind: "write", failure: .write)
  }

  static func timeout(_ limit: Duration) -> Self {
    Self(
      "The session store did not answer within \(limit). Check its load and its link.",
      kind: "timeout", failure: .read)
  }

  static func slipped(by delay: Duration) -> Self {
    Self(
      "Saving has slipped: a change took \(delay.wholeMilliseconds) ms to be stored, so a crash "
        + "could lose more than 250 ms. Look for a blocked loop or a slow store.", kind: "slip")
  }
}
