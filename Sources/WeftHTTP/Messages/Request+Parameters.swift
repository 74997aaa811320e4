import WeftCore
import WeftFoundation

extension Request {
  /// The value of a `:name` segment of the route.
  ///
  ///     let id = try request.parameter("id", as: Int.self)
  ///
  /// - Throws: A 404 error if the segment is not a `T`, since no such page exists.
  public func parameter<T: LosslessStringConvertible>(
    _ name: String, as type: T.Type = String.self
  ) throws -> T {
    try parameter(name, parse: T.init(parameter:))
  }

  /// The value of a `:name` segment as an enum, by its raw value.
  @_disfavoredOverload
  public func parameter<T: RawRepresentable>(_ name: String, as type: T.Type) throws -> T
  where T.RawValue: LosslessStringConvertible {
    try parameter(name, parse: T.init(rawParameter:))
  }

  /// The value of a `:name` segment as a UUID.
  public func parameter(_ name: String, as type: UUID.Type) throws -> UUID {
    try parameter(name, parse: UUID.init(uuidParameter:))
  }

  /// The first value of a query parameter, or `nil` if there is none.
  ///
  ///     let page = try request.query("page", as: Int.self) ?? 1
  ///
  /// Forms send fields that were left empty, so a blank value is `nil` for any type but `String`.
  ///
  /// - Throws: A 400 error if the value is not a `T`.
  public func query<T: LosslessStringConvertible>(
    _ name: String, as type: T.Type = String.self
  ) throws -> T? {
    try query(name, parse: T.init(parameter:))
  }

  /// The first value of a query parameter as an enum, by its raw value.
  @_disfavoredOverload
  public func query<T: RawRepresentable>(_ name: String, as type: T.Type) throws -> T?
  where T.RawValue: LosslessStringConvertible {
    try query(name, parse: T.init(rawParameter:))
  }

  /// The first value of a query parameter as a UUID.
  public func query(_ name: String, as type: UUID.Type) throws -> UUID? {
    try query(name, parse: UUID.init(uuidParameter:))
  }

  private func parameter<T>(_ name: String, parse: (String) -> T?) throws -> T {
    guard let text = parameters[name] else { throw UnknownParameterError(name: name) }
    guard let value = parse(text) else { throw HTTPError(.notFound) }
    return value
  }

  private func query<T>(_ name: String, parse: (String) -> T?) throws -> T? {
    guard let text = URLEncodedFields(parsing: rawQuery.utf8)[name] else { return nil }
    if T.self != String.self, text.utf8.allSatisfy(\.isBlank) { return nil }
    guard let value = parse(text) else {
      throw HTTPError(.badRequest, "The query parameter \"\(name)\" is not a valid \(T.self).")
    }
    return value
  }
}

/// A route asked for a parameter that it lacks. That is the author's mistake, so it is logged and
/// is no `HTTPError`.
struct UnknownParameterError: Error, CustomStringConvertible {
  let name: String

  var description: String {
    "The route has no parameter named \"\(name)\"; add \":\(name)\" to its path."
  }
}

extension LosslessStringConvertible {
  package init?(parameter text: String) {
    let trimmed = Self.self == String.self ? text : text.utf8.trimmedText
    // A ticked box sends "on".
    let words = [
      "on": "true", "yes": "true", "1": "true", "off": "false", "no": "false", "0": "false",
    ]
    self.init(
      Self.self == Bool.self ? words[trimmed.lowercased()] ?? trimmed.lowercased() : trimmed)
    // "nan" and "inf" parse, and would trap in the first conversion to an integer.
    if let number = self as? any FloatingPoint, !number.isFinite { return nil }
  }
}

extension RawRepresentable where RawValue: LosslessStringConvertible {
  package init?(rawParameter text: String) {
    let exact = RawValue(parameter: text).flatMap(Self.init(rawValue:))
    guard let value = exact ?? Self(anyCase: text.utf8.trimmedText) else { return nil }
    self = value
  }
}

extension UUID {
  package init?(uuidParameter text: String) {
    self.init(uuidString: text.utf8.trimmedText)
  }
}

extension Request {
  private static let formType = "application/x-www-form-urlencoded"
  private static let maximumFormFields = 10_000

  /// The fields of a form that was posted over plain HTTP: `try request.form["email"]`.
  ///
  /// - Throws: A 415 error for a body of another type, and a 413 for over 10,000 fields.
  public var form: URLEncodedFields {
    get throws {
      let type = headers["Content-Type"]?.members(separatedBy: ";").first
      guard type?.matchesIgnoringCase(Self.formType) == true else {
        throw HTTPError(.unsupportedMediaType, "The form must be sent as \(Self.formType).")
      }
      guard body.count(where: { $0 == .ascii("&") }) < Self.maximumFormFields else {
        throw HTTPError(.contentTooLarge, "The form has too many fields.")
      }
      return URLEncodedFields(parsing: body)
    }
  }
}
