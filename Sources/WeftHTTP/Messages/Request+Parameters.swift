#if canImport(FoundationEssentials)
  import FoundationEssentials
#else
  import Foundation
#endif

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

/// The author's slip rather than the visitor's, so it is not an `HTTPError` and gets logged.
struct UnknownParameterError: Error, CustomStringConvertible {
  let name: String

  var description: String {
    "The route has no parameter named \"\(name)\"; add \":\(name)\" to its path."
  }
}

extension LosslessStringConvertible {
  package init?(parameter text: String) {
    let trimmed = Self.self == String.self ? text : text.utf8.trimmedText
    self.init(Self.self == Bool.self ? trimmed.lowercased() : trimmed)
    // "nan" and "inf" parse, and would trap in the first conversion to an integer.
    if let number = self as? any FloatingPoint, !number.isFinite { return nil }
  }
}

extension RawRepresentable where RawValue: LosslessStringConvertible {
  package init?(rawParameter text: String) {
    guard let rawValue = RawValue(parameter: text) else { return nil }
    self.init(rawValue: rawValue)
  }
}

extension UUID {
  package init?(uuidParameter text: String) {
    self.init(uuidString: text.utf8.trimmedText)
  }
}
