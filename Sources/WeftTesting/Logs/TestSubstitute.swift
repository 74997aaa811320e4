/// What a replay types in place of a redacted value: `"hunter2"`, or one value for each time the
/// field was submitted, such as `["wrong", "hunter2"]`. The last one stands for any later times.
public struct TestSubstitute: ExpressibleByStringInterpolation, ExpressibleByArrayLiteral, Sendable
{
  fileprivate var values: ArraySlice<String>

  /// Creates a substitute with one value.
  public init(stringLiteral value: String) {
    values = [value]
  }

  /// Creates a substitute with a value for each attempt.
  public init(arrayLiteral values: String...) {
    self.values = values[...]
  }
}

/// Fills in the redacted values of a log's events.
struct Substitution {
  private var substitutes: [String: TestSubstitute]
  /// Whether any event so far has had something other than what the visitor typed.
  private(set) var wasUsed = false

  private let fallback: String?

  /// With `hasDefault`, a field that has no substitute gets a made-up value.
  init(_ substitutes: [String: TestSubstitute], hasDefault: Bool) {
    self.substitutes = substitutes
    fallback = hasDefault ? "Substitute-1234" : nil
  }

  mutating func values(of event: ClientMessage.Event, at place: String) throws -> [String] {
    let values = try event.values.map { value in
      guard let field = Redactor.field(in: value) else { return value }
      guard let substitute = substitutes[field]?.values.first ?? fallback else {
        throw Problem(
          "The replay stops at \(place): a value was redacted. Pass one to use in its place, as "
            + "substitutes: [\(field.debugDescription): \"…\"].")
      }
      return substitute
    }
    let fields = Set(event.values.compactMap(Redactor.field))
    let isHiddenKey = event.name.hasPrefix("key") && values.first == Redactor.hiddenKey
    wasUsed = wasUsed || isHiddenKey || !fields.isEmpty
    for field in fields where event.name == "submit" && substitutes[field]?.values.count != 1 {
      substitutes[field]?.values.removeFirst()
    }
    return values
  }
}
