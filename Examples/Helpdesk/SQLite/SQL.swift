import Foundation

/// A statement, or a part of one. Only literals become its text: what is interpolated is bound as a
/// value, so `"… WHERE name = \(name)"` is safe whatever the name holds.
struct SQL: ExpressibleByStringInterpolation, StringInterpolationProtocol {
  typealias StringInterpolation = SQL

  enum Value {
    case null
    case integer(Int)
    case text(String)
    case blob([UInt8])
  }

  private(set) var text = ""
  private(set) var values: [Value] = []

  init(stringLiteral literal: StaticString) { appendLiteral(literal) }
  init(stringInterpolation: SQL) { self = stringInterpolation }
  init(literalCapacity: Int, interpolationCount: Int) {}

  mutating func appendLiteral(_ literal: StaticString) { text += literal.description }

  mutating func appendInterpolation(_ part: SQL) {
    text += part.text
    values += part.values
  }

  mutating func appendInterpolation(_ number: Int) { bind(.integer(number)) }
  mutating func appendInterpolation(_ text: String?) { bind(text.map(Value.text) ?? .null) }
  mutating func appendInterpolation(_ bytes: [UInt8]) { bind(.blob(bytes)) }

  /// As milliseconds since 1970.
  mutating func appendInterpolation(_ date: Date) {
    bind(.integer(Int((date.timeIntervalSince1970 * 1000).rounded())))
  }

  private mutating func bind(_ value: Value) {
    text += "?"
    values.append(value)
  }
}
