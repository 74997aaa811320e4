/// Reports each kind of problem once a minute at most, since every tab meets the same ones.
final class SavingLog: Sendable {
  private let repeats: RepeatFilter
  private let report: @Sendable (SavingProblem) -> Void

  init(clock: EnvironmentClock, report: @escaping @Sendable (SavingProblem) -> Void) {
    repeats = RepeatFilter(clock: clock)
    self.report = report
  }

  /// `subject` tells the kinds apart, and must not come from data.
  @discardableResult
  func note(_ message: String, about subject: String) -> SavingProblem {
    let problem = SavingProblem(message)
    if repeats.admit(subject) { report(problem) }
    return problem
  }

  func noteBacklog() -> SavingProblem {
    note("The session store is too far behind. Check its load and its link.", about: "busy")
  }

  /// Decodes what was saved for `title`, and reports what had to be made up or given up.
  func decode<Value: Codable>(
    _ saved: SavedValue, over initial: Value, for title: @autoclosure () -> String,
    ifMadeUp: (Value) -> Void = { _ in }
  ) -> Value {
    let (value, isWhole, emptied) = saved.decoded(over: initial)
    if !isWhole {
      note(
        "What was saved for \(title()) no longer fits its type. The parts that do not fit start "
          + "afresh.", about: "decode \(title())")
    }
    if !emptied.isEmpty {
      ifMadeUp(value)
      note(
        "What was saved for \(title()) has no value for \(emptied.sorted().joined(separator: ", "))"
          + ", so an empty one stands in. For a true default, give the type an init(from:) that "
          + "uses decodeIfPresent.", about: "empty \(title())")
    }
    return value
  }
}
