import WeftFoundation

/// A value that a text field can show and read back.
///
/// Strings, numbers, dates and their optionals are field values. An enum with a raw value only has
/// to declare the conformance.
public protocol FieldValue: Equatable, SendableMetatype {
  /// Reads what a visitor typed, or throws the reason to show beside the field.
  init(fieldText: String, format: FieldFormat) throws(FieldProblem)

  /// Returns the text for the field.
  func fieldText(in format: FieldFormat) -> String
}

extension String: FieldValue {
  /// The text as typed. An e-mail address or a URL loses the spaces around it.
  public init(fieldText: String, format: FieldFormat) {
    self = format.type == .email || format.type == .url ? fieldText.trimmed : fieldText
  }

  /// The string itself.
  public func fieldText(in format: FieldFormat) -> String { self }
}

extension Optional: FieldValue where Wrapped: FieldValue {
  /// Nil for a blank field.
  public init(fieldText: String, format: FieldFormat) throws(FieldProblem) {
    self = fieldText.trimmed.isEmpty ? nil : try Wrapped(fieldText: fieldText, format: format)
  }

  /// No text for nil.
  public func fieldText(in format: FieldFormat) -> String { self?.fieldText(in: format) ?? "" }
}

extension FieldValue where Self: RawRepresentable, RawValue: FieldValue {
  /// Reads the raw value, whatever its letter case and the spaces around it.
  public init(fieldText: String, format: FieldFormat) throws(FieldProblem) {
    let text = fieldText.trimmed
    let rawValue = try RawValue(fieldText: text, format: format)
    guard let value = Self(rawValue: rawValue) ?? Self(anyCase: text) else {
      throw text.isEmpty ? .required : .unknownValue
    }
    self = value
  }

  /// The raw value's text.
  public func fieldText(in format: FieldFormat) -> String { rawValue.fieldText(in: format) }
}

/// How one field writes numbers and dates.
public struct FieldFormat {
  /// The field's `type`.
  let type: HTMLAttribute.ControlType
  /// Gives the parts of a date that the field does not show.
  var baseDate: Date?
  var today = Date(timeIntervalSince1970: 0)
  /// The page's locale. The browser translates for a `number` or `range` field, which gets POSIX.
  public internal(set) var locale = Self.posix
  /// The page's time zone.
  public internal(set) var timeZone = Self.gmt

  private static let posix = Locale(identifier: "en_US_POSIX")
  private static let gmt = TimeZone.gmt

  var isNativeNumber: Bool { type == .number || type == .range }
}

extension URL: PlainValue {}
extension Data: PlainValue {}
