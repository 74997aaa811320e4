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
  private(set) var usedFallback = false

  private let fallback: String?
  /// The substitutes that have been used by their labels since the last submit.
  private var editedLabels: Set<String> = []

  /// With `hasDefault`, a field that has no substitute gets a made-up value.
  init(_ substitutes: [String: TestSubstitute], hasDefault: Bool) {
    self.substitutes = substitutes
    fallback = hasDefault ? "Substitute-1234" : nil
  }

  /// `label` is that of the event's own field, by which a substitute may be given too.
  mutating func values(of event: ClientMessage.Event, label: String?, at place: String) throws
    -> [String]
  {
    let byLabel = substitutes.keys.sorted().first { $0.lowercased() == label?.lowercased() }
    let values = try event.values.map { value in
      guard let field = Redactor.field(in: value) else { return value }
      if let given = (substitutes[field] ?? byLabel.flatMap { substitutes[$0] })?.values.first {
        return given
      }
      guard let fallback else {
        let name = field.hasGeneratedID ? label ?? field : field
        throw Problem(
          "The replay stops at \(place): a value was redacted. Pass one to use in its place, as "
            + "substitutes: [\(name.debugDescription): \"…\"].")
      }
      usedFallback = true
      return fallback
    }
    if let byLabel { editedLabels.insert(byLabel) }
    var fields = Set(event.values.compactMap(Redactor.field))
    let isHiddenKey = event.name.hasPrefix("key") && values.first == Redactor.hiddenKey
    wasUsed = wasUsed || isHiddenKey || !fields.isEmpty
    if event.name == "submit" { fields.formUnion(exchange(&editedLabels, with: [])) }
    for field in fields where event.name == "submit" && substitutes[field]?.values.count != 1 {
      substitutes[field]?.values.removeFirst()
    }
    return values
  }
}
