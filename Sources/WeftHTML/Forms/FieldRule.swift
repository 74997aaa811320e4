/// Something that a bound field's value has to meet. Attach it with `validated`.
///
/// ```swift
/// input().bind($account.name.validated(.required, .length(2...40)))
/// ```
public struct FieldRule<Value> {
  var check: (Value) -> FieldProblem? = { _ in nil }
  var asyncCheck: ((Value) async throws -> FieldProblem?)?
  /// Returns the value as it is to be checked and submitted.
  var clean: ((Value) -> Value)?
  /// What nil gets, if the rule asks for a value.
  var blankProblem: FieldProblem?

  var isRequired: Bool { blankProblem != nil }
  var isAsync: Bool { asyncCheck != nil }

  /// Refuses blank text, nil, false and an empty set.
  public static var required: Self {
    Self(check: { isBlank($0) ? .required : nil }, blankProblem: .required)
  }

  /// Shows `message` unless `test` passes. It may read other fields, and follows their changes.
  public static func check(_ message: String, _ test: @escaping (Value) -> Bool) -> Self {
    Self(check: { test($0) ? nil : .custom(message) })
  }

  /// Like the other `check`, for a test that has to wait. It runs once all other rules pass, after
  /// each edit and again on submitting. A later edit cancels it.
  public static func check(_ message: String, _ test: @escaping (Value) async throws -> Bool)
    -> Self
  {
    Self(asyncCheck: { try await test($0) ? nil : .custom(message) })
  }

  /// The same rule with another message.
  public func message(_ message: String) -> Self {
    Self(
      check: { check($0).map { _ in .custom(message) } },
      asyncCheck: asyncCheck.map { test in { try await test($0).map { _ in .custom(message) } } },
      clean: clean, blankProblem: isRequired ? .custom(message) : nil)
  }

  /// The rule for an optional, which nil passes unless it is ``required``.
  var optional: FieldRule<Value?> {
    FieldRule<Value?>(
      check: { if let value = $0 { check(value) } else { blankProblem } },
      asyncCheck: asyncCheck.map { test in
        { if let value = $0 { try await test(value) } else { nil } }
      },
      clean: clean.map { clean in { $0.map(clean) } }, blankProblem: blankProblem)
  }
}

extension FieldRule<String> {
  /// Limits the number of characters. Blank text passes.
  ///
  /// The value loses the spaces at its ends, unless it is a password or in a `textarea`.
  public static func length(_ range: some InclusiveRange<Int>) -> Self {
    Self(
      check: { text in
        guard !text.isEmpty, let isShort = range.isAbove(text.count) else { return nil }
        return isShort
          ? range.ends.least.map(FieldProblem.tooShort) : range.ends.most.map(FieldProblem.tooLong)
      }, clean: \.trimmed)
  }

  /// Asks for one address, with a name before its `@` and a dotted domain after it. Blank text passes.
  ///
  /// The value loses the spaces at its ends.
  public static var email: Self {
    Self(check: { $0.isEmpty || isAddress($0) ? nil : .notAnEmailAddress }, clean: \.trimmed)
  }

  private static func isAddress(_ text: String) -> Bool {
    func areWords(_ text: Substring, with signs: String) -> Bool {
      text.split(separator: ".", omittingEmptySubsequences: false).allSatisfy { word in
        !word.isEmpty
          && word.allSatisfy { $0.isLetter || $0.isNumber || signs.contains($0) }
          && !word.unicodeScalars.contains(where: \.properties.isDefaultIgnorableCodePoint)
      }
    }
    let parts = text.split(separator: "@", omittingEmptySubsequences: false)
    return parts.count == 2 && areWords(parts[0], with: "!#$%&'*+-/=?^_`{|}~")
      && areWords(parts[1], with: "-") && parts[1].contains(".")
  }
}

func isBlank<Value>(_ value: Value) -> Bool {
  if Value.self == String.self, let text = value as? String {
    return text.allSatisfy(\.isWhitespace)
  }
  if let optional = value as? any OptionalValue { return optional.wrapped.map(isBlank) ?? true }
  return switch value {
  case let text as String: text.allSatisfy(\.isWhitespace)
  case let isOn as Bool: !isOn
  case let collection as any Collection: collection.isEmpty
  default: false
  }
}
