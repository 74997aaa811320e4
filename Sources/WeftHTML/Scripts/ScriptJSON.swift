import WeftFoundation

/// Values as a page's scripts see them: JSON, with dates as `Date.toJSON` writes them.
package enum ScriptJSON {
  /// Keys are sorted, so that equal values make equal text and so no patch.
  package static func encode(_ value: some Encodable) throws -> String {
    let encoder = JSONEncoder()
    encoder.outputFormatting = [.sortedKeys, .withoutEscapingSlashes]
    encoder.dateEncodingStrategy = .custom { date, encoder in
      try Date.ISO8601FormatStyle(includingFractionalSeconds: true).format(date).encode(to: encoder)
    }
    do {
      return String(decoding: try encoder.encode(value), as: UTF8.self)
    } catch EncodingError.invalidValue(_, let context) {
      throw ScriptError(
        "\(type(of: value)) has no JSON form\(place(context.codingPath)). "
          + context.debugDescription)
    }
  }

  package static func decode<Value: Decodable>(
    _ type: Value.Type, from json: String, called subject: String = "A script's value"
  ) throws
    -> Value
  {
    let decoder = JSONDecoder()
    decoder.dateDecodingStrategy = .custom(date)
    do {
      return try decoder.decode(type, from: Data(json.utf8))
    } catch let error as DecodingError {
      throw ScriptError("\(subject) does not decode as \(type): \(cause(of: error))")
    }
  }

  /// Reads a moment in ISO 8601, or a day as its start in UTC, as JavaScript does.
  @Sendable package static func date(from decoder: any Decoder) throws -> Date {
    let pattern =
      #/(\d{4})-(\d\d)-(\d\d)(?:[T ](\d\d):(\d\d)(?::(\d\d)(\.\d+)?)?(?:Z|([+-])([01]\d):?([0-5]\d)?))?/#
    var calendar = Calendar(identifier: .gregorian)
    calendar.timeZone = .gmt
    func number(_ digits: Substring?) -> Int { digits.flatMap { Int($0) } ?? 0 }
    if let found = try String(from: decoder).trimmed.uppercased().wholeMatch(
      of: pattern.asciiOnlyDigits())
    {
      let parts = DateComponents(
        year: number(found.1), month: number(found.2), day: number(found.3), hour: number(found.4),
        minute: number(found.5), second: number(found.6))
      let offset = (number(found.9) * 60 + number(found.10)) * (found.8 == "-" ? -60 : 60)
      if parts.isValidDate(in: calendar), let date = calendar.date(from: parts) {
        return date + (found.7.flatMap { Double($0) } ?? 0) - Double(offset)
      }
    }
    throw DecodingError.dataCorrupted(
      .init(
        codingPath: decoder.codingPath,
        debugDescription: "Expected a date that exists, written as 2030-01-31T09:30:00Z."))
  }

  private static func cause(of error: DecodingError) -> String {
    switch error {
    case .keyNotFound(let key, let context):
      "nothing is\(place(context.codingPath + [key]))."
    case .typeMismatch(let type, let context), .valueNotFound(let type, let context):
      "expected \(type)\(place(context.codingPath))."
    case .dataCorrupted(let context):
      "the value\(place(context.codingPath)) is not valid. \(quoted(context.debugDescription))"
    @unknown default:
      quoted("\(error)")
    }
  }

  private static func place(_ path: [any CodingKey]) -> String {
    let steps = path.map { $0.intValue.map(String.init) ?? $0.stringValue }
    return path.isEmpty ? "" : " at \(quoted(steps.joined(separator: ".")))"
  }

  /// A client's text is on its way to the log, so it is cut short and kept to one line.
  private static func quoted(_ text: String) -> String {
    String(text.unicodeScalars.prefix(200)).debugDescription
  }
}

/// A value could not travel between the server and a script.
package struct ScriptError: Error, CustomStringConvertible {
  package let description: String

  init(_ description: String) {
    self.description = description
  }
}

extension HTMLElement {
  /// Adds an attribute that holds JSON. A value that has none fails like a body that throws.
  func attribute(_ name: String, json value: some Encodable) -> Self {
    do {
      return attributes([HTMLAttribute(name, try ScriptJSON.encode(value))])
    } catch {
      return onWrite { $0.fail(error) }
    }
  }
}
