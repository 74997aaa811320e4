/// Why a field's content is not accepted. More cases may come, so give a `switch` a `default`.
@nonexhaustive
public enum FieldProblem: Error, Hashable, Codable, CustomStringConvertible {
  /// The field is blank, or a box that must be ticked is not.
  case required
  /// The text is no number.
  case notANumber
  /// The number has decimals, and must not.
  case notAWholeNumber
  /// A point or a comma is neither this locale's decimal separator nor between thousands.
  case ambiguousNumber(decimalSeparator: String)
  /// The text is no date or time, or only part of one.
  case notADate
  /// The day and the month could be in either order.
  case ambiguousDate
  /// The clocks skip that time in the field's time zone.
  case skippedTime
  /// The number or date is under its lower bound, which is given as text for the visitor.
  case below(least: String)
  /// The number or date is over its upper bound, which is given as text for the visitor.
  case above(most: String)
  /// The text has too few characters.
  case tooShort(least: Int)
  /// The text has too many characters.
  case tooLong(most: Int)
  /// The text is no e-mail address.
  case notAnEmailAddress
  /// The text names no case of the bound enum.
  case unknownValue
  /// A message of the app's own.
  case custom(String)

  /// The message in English.
  public var description: String { message.plain }

  fileprivate var message: LocalizedStringKey {
    switch self {
    case .required: "This is required."
    case .notANumber: "Enter a number."
    case .notAWholeNumber: "Enter a whole number."
    case .ambiguousNumber(let point):
      "That could be read in two ways. Use “\(point)” for decimals, as in 1234\(point)5."
    case .notADate: "Enter a complete, valid date or time."
    case .ambiguousDate: "That could be read in two ways. Write the date as in 2030-01-31."
    case .skippedTime: "That time does not exist, as the clocks go forward then."
    case .below(let least): "The minimum is \(least)."
    case .above(let most): "The maximum is \(most)."
    case .tooShort(let least): "Use at least \(String(least)) characters."
    case .tooLong(let most): "Use at most \(String(most)) characters."
    case .notAnEmailAddress: "Enter an e-mail address, such as name@example.org."
    case .unknownValue: "That is not one of the allowed values."
    case .custom(let message): LocalizedStringKey(message)
    }
  }
}

/// The words for each ``FieldProblem``. Set it as the environment's `fieldMessages`.
public struct FieldMessages: Sendable {
  private let replacement: @Sendable (FieldProblem) -> String?

  /// Creates messages. Where `replacement` returns nil, Weft's own stays.
  public init(_ replacement: @escaping @Sendable (FieldProblem) -> String?) {
    self.replacement = replacement
  }

  func text(for problem: FieldProblem, in environment: EnvironmentValues) -> String {
    if let text = replacement(problem) { return text }
    if case .custom = problem { return problem.message.string(in: environment) }
    return environment.own(problem.message)
  }
}

extension EnvironmentValues {
  /// The messages that bound fields show.
  public var fieldMessages: FieldMessages {
    get { self[ofType: FieldMessages.self] ?? FieldMessages { _ in nil } }
    set { self[ofType: FieldMessages.self] = newValue }
  }
}

extension FieldProblem: PlainValue {}
