import WeftFoundation

/// Reads a ``SavedValue``.
struct ValueDecoder: Decoder {
  let value: SavedValue
  /// What stands in for missing properties.
  var defaults: SavedValue?
  /// Whether the defaults also replace the properties that do not decode.
  var forgives = false

  var codingPath: [any CodingKey] { [] }
  var userInfo: [CodingUserInfoKey: Any] { [:] }

  func container<Key>(keyedBy type: Key.Type) throws -> KeyedDecodingContainer<Key> {
    guard case .object(let fields) = value else { throw mismatch(type) }
    return KeyedDecodingContainer(Fields(decoder: self, fields: fields))
  }

  func unkeyedContainer() throws -> any UnkeyedDecodingContainer {
    guard case .array(let items) = value else { throw mismatch([Any].self) }
    return Items(items: items)
  }

  func singleValueContainer() -> any SingleValueDecodingContainer { self }
}

extension ValueDecoder: SingleValueDecodingContainer {
  func decodeNil() -> Bool { value == .null }

  func decode<Value: Decodable>(_ type: Value.Type) throws -> Value {
    let found: Any?
    if type == String.self {
      found = text
    } else if type == Bool.self {
      found = if case .bool(let flag) = value { flag } else { nil }
    } else if type == Double.self {
      found = number
    } else if type == Float.self {
      found = number.map { Float($0) }
    } else if type == Data.self {
      found = text.flatMap { Data(base64Encoded: $0) }
    } else if type == Decimal.self {
      found = text.flatMap { $0 == "NaN" ? Decimal.nan : Decimal(string: $0) }
    } else if let integer = type == Int.self ? Int.self : integerType(type) {
      found = integer.read(value)
    } else {
      return try composite(type)
    }
    guard let result = found as? Value else { throw mismatch(type) }
    return result
  }

  /// At every depth, a type that copes with a gap by itself is left to do so.
  private func composite<Value: Decodable>(_ type: Value.Type) throws -> Value {
    if defaults != nil, let result = try? Value(from: ValueDecoder(value: value)),
      (try? (result as? any Encodable).map { try SavedValue(encoding: $0) })?
        .hasNull(missingFrom: value) != true
    {
      return result
    }
    return try Value(from: self)
  }

  private var text: String? {
    if case .string(let text) = value { text } else { nil }
  }

  private var number: Double? {
    switch value {
    case .integer(let number): Double(number)
    case .double(let number): number
    default: text.flatMap { Double($0) }.flatMap { $0.isFinite ? nil : $0 }
    }
  }
}

private struct Fields<Key: CodingKey>: KeyedDecodingContainerProtocol {
  let decoder: ValueDecoder
  let fields: [String: SavedValue]

  var codingPath: [any CodingKey] { [] }
  /// Dictionaries and enums go by this, so they gain nothing from the defaults.
  var allKeys: [Key] { fields.keys.compactMap(Key.init(stringValue:)) }

  func contains(_ key: Key) -> Bool { (try? field(key.stringValue)) != nil }
  func decodeNil(forKey key: Key) throws -> Bool { try field(key.stringValue).decodeNil() }

  func decode<Value: Decodable>(_ type: Value.Type, forKey key: Key) throws -> Value {
    let field = try field(key.stringValue)
    do {
      return try field.decode(type)
    } catch let error where decoder.forgives {
      guard let standIn = field.defaults else { throw error }
      return try ValueDecoder(value: standIn).decode(type)
    }
  }

  func decodeIfPresent<Value: Decodable>(_ type: Value.Type, forKey key: Key) throws -> Value? {
    try optional(key)
  }

  func decodeIfPresent(_ type: Bool.Type, forKey key: Key) throws -> Bool? { try optional(key) }
  func decodeIfPresent(_ type: String.Type, forKey key: Key) throws -> String? { try optional(key) }
  func decodeIfPresent(_ type: Double.Type, forKey key: Key) throws -> Double? { try optional(key) }
  func decodeIfPresent(_ type: Int.Type, forKey key: Key) throws -> Int? { try optional(key) }

  func nestedContainer<Inner>(keyedBy type: Inner.Type, forKey key: Key) throws
    -> KeyedDecodingContainer<Inner>
  {
    try field(key.stringValue).container(keyedBy: type)
  }

  func nestedUnkeyedContainer(forKey key: Key) throws -> any UnkeyedDecodingContainer {
    try field(key.stringValue).unkeyedContainer()
  }

  func superDecoder() throws -> any Decoder { try field("super") }
  func superDecoder(forKey key: Key) throws -> any Decoder { try field(key.stringValue) }

  private func optional<Value: Decodable>(_ key: Key) throws -> Value? {
    contains(key) ? try decode(Value?.self, forKey: key) : nil
  }

  private func field(_ name: String) throws -> ValueDecoder {
    let standIn = decoder.defaults?[name]
    guard let value = fields[name] ?? standIn else { throw mismatch(Key.self) }
    return ValueDecoder(value: value, defaults: standIn, forgives: decoder.forgives)
  }
}

private struct Items: UnkeyedDecodingContainer {
  let items: [SavedValue]
  var currentIndex = 0

  var codingPath: [any CodingKey] { [] }
  var count: Int? { items.count }
  var isAtEnd: Bool { currentIndex == items.count }

  mutating func decodeNil() -> Bool {
    guard !isAtEnd, items[currentIndex] == .null else { return false }
    currentIndex += 1
    return true
  }

  mutating func decode<Value: Decodable>(_ type: Value.Type) throws -> Value {
    try next { try $0.decode(type) }
  }

  mutating func nestedContainer<Inner>(keyedBy type: Inner.Type) throws
    -> KeyedDecodingContainer<Inner>
  {
    try next { try $0.container(keyedBy: type) }
  }

  mutating func nestedUnkeyedContainer() throws -> any UnkeyedDecodingContainer {
    try next { try $0.unkeyedContainer() }
  }

  mutating func superDecoder() throws -> any Decoder { try next { $0 } }

  private mutating func next<Value>(_ read: (ValueDecoder) throws -> Value) throws -> Value {
    guard !isAtEnd else { throw mismatch(Value.self) }
    let value = try read(ValueDecoder(value: items[currentIndex]))
    currentIndex += 1
    return value
  }
}

private func mismatch(_ type: Any.Type) -> DecodingError {
  .typeMismatch(type, .init(codingPath: [], debugDescription: "Something else was saved."))
}

extension FixedWidthInteger {
  fileprivate static func read(_ value: SavedValue) -> Any? {
    let number: Self? =
      switch value {
      case .integer(let number): Self(exactly: number)
      case .double(let number): Self(exactly: number)
      case .string(let text): Int(text) == nil ? Self(text) : nil
      default: nil
      }
    return number.map { $0 }
  }
}
