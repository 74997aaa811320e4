import WeftFoundation

/// Reads a ``SavedValue``, and with a ``Fitting`` makes it fit a type that has changed.
struct ValueDecoder: Decoder {
  struct Fitting {
    /// Whether parts that do not fit are passed over, so that the rest can be read.
    var forgives: Bool
    /// What may stand in for those parts, latest first.
    var displaced: [DisplacedValue] = []
    /// Whether a value does not fit if one of its properties seems to have been renamed.
    var refusesRenames = false
  }

  let value: SavedValue
  /// What stands in for missing properties.
  var defaults: SavedValue?
  var fitting: Fitting?
  /// The names of the properties that lead here. It is nil inside a list.
  var path: [String]?
  /// Takes note of what is read. There is one whenever there is a ``fitting``.
  var remainder: Remainder?
  /// Whether the type is shown the defaults of its own properties.
  fileprivate var fillsGaps = false

  init(
    value: SavedValue, defaults: SavedValue? = nil, fitting: Fitting? = nil, path: [String]? = nil,
    remainder: Remainder? = nil
  ) {
    self.value = value
    self.defaults = defaults
    self.fitting = fitting
    self.path = path
    self.remainder = remainder
  }

  var codingPath: [any CodingKey] { [] }
  var userInfo: [CodingUserInfoKey: Any] { [:] }

  func container<Key>(keyedBy type: Key.Type) throws -> KeyedDecodingContainer<Key> {
    guard case .object(let fields) = value else { throw mismatch(type) }
    remainder?.source = value
    return KeyedDecodingContainer(Fields(decoder: self, fields: fields))
  }

  func unkeyedContainer() throws -> any UnkeyedDecodingContainer {
    guard case .array(let items) = value else { throw mismatch([Any].self) }
    remainder?.source = value
    return Items(decoder: self, items: items)
  }

  func singleValueContainer() -> any SingleValueDecodingContainer { self }

  // MARK: Making a value fit

  /// Decodes a whole value, a property or an element, and notes what it has become.
  func decodePart<Value: Decodable>(_ type: Value.Type) throws -> Value {
    guard let fitting, let remainder else { return try decode(type) }
    func attempt(_ source: SavedValue, forgives: Bool) throws -> Value {
      remainder.reset()
      remainder.source = source
      var fitting = fitting
      fitting.forgives = forgives
      let result = try ValueDecoder(
        value: source, defaults: defaults, fitting: fitting, path: path, remainder: remainder
      ).decode(type)
      remainder.known = encoded(result)
      remainder.isMisfit = source != value
      if remainder.isMisfit || source.isScalar && source != remainder.known {
        remainder.replaced = value
      }
      return result
    }
    guard fitting.forgives, let path else { return try attempt(value, forgives: false) }
    let earlier = fitting.displaced.filter { $0.path == path }.map(\.value)
    for source in earlier.isEmpty ? [] : [value] + earlier {
      if let result = try? attempt(source, forgives: false) { return result }
    }
    do {
      return try attempt(value, forgives: true)
    } catch {
      guard let defaults else { throw error }
      return try attempt(defaults, forgives: false)
    }
  }

  private func composite<Value: Decodable>(_ type: Value.Type) throws -> Value {
    guard let fitting, let remainder else { return try Value(from: self) }
    if fitting.forgives, let type = type as? any PartlyDecodable.Type,
      let result = try type.fittingParts(from: self) as? Value
    {
      return result
    }
    // An enum may have been saved before it was `Codable`.
    if let cases = PlainEnum<Value>(), let found = try? cases.value(from: Self(value: value)) {
      return found
    }
    var decoder = self
    decoder.fillsGaps = false
    if let sample = (type as? any SavedDefaults.Type).flatMap({ encoded($0.savedDefaults) }),
      case .object(let declared) = sample
    {
      decoder.defaults = .object(declared.merging(defaults?.fields ?? [:]) { $1 })
    }
    let gaps = (decoder.defaults?.fields ?? [:]).keys.filter { value[$0] == nil }
    guard !gaps.isEmpty else { return try Value(from: decoder) }

    // The type's own decoding goes first, since it may know how to read its older forms.
    if let own = try? Value(from: decoder), let fields = encoded(own)?.fields,
      !gaps.contains(where: { fields[$0] == .null && decoder.defaults?[$0] != .null })
    {
      return own
    }
    remainder.reset()
    decoder.fillsGaps = true
    let result = try Value(from: decoder)
    // With none of its properties read, what was saved is of another type.
    guard value == .object([:]) || !remainder.fields.isEmpty else { throw mismatch(type) }
    let initials = gaps.compactMap { decoder.defaults?[$0] }
    for (name, unread) in value.fields ?? [:] where remainder.fields[name] == nil {
      if fitting.refusesRenames, initials.contains(where: unread.mayBelong) { throw mismatch(type) }
    }
    return result
  }

  /// Returns the decoder of a property or an entry. It is nil if there is none, nor a default.
  fileprivate func field(_ name: String) -> ValueDecoder? {
    let standIn = defaults?[name]
    guard let saved = value[name] else {
      return fillsGaps ? standIn.map { ValueDecoder(value: $0) } : nil
    }
    let part = remainder.map { $0.fields[name] ?? Remainder() }
    remainder?.fields[name] = part
    return ValueDecoder(
      value: saved, defaults: standIn, fitting: fitting, path: path.map { $0 + [name] },
      remainder: part)
  }

  /// Returns the decoder of the next element.
  fileprivate func item(_ value: SavedValue) -> ValueDecoder {
    let part = remainder.map { _ in Remainder() }
    if let part { remainder?.items.append(part) }
    return ValueDecoder(value: value, fitting: fitting, remainder: part)
  }

  /// Decodes an element or an entry whole, or else leaves it out.
  fileprivate func decodeIfItFits<Value: Decodable>(_ type: Value.Type) -> Value? {
    var whole = self
    whole.fitting?.forgives = false
    if let result = try? whole.decodePart(type) { return .some(result) }
    remainder?.reset()
    remainder?.known = nil
    remainder?.replaced = value
    remainder?.isMisfit = true
    return nil
  }

  private func encoded<Value>(_ value: Value) -> SavedValue? {
    (value as? any Encodable).flatMap { try? SavedValue(encoding: $0) }
  }
}

extension ValueDecoder: SingleValueDecodingContainer {
  func decodeNil() -> Bool { value == .null }

  /// A number is read as any type that holds it without loss.
  func decode<Value: Decodable>(_ type: Value.Type) throws -> Value {
    let found: Any?
    if type == String.self {
      found = value.text
    } else if type == Bool.self {
      found = if case .bool(let flag) = value { flag } else { nil }
    } else if type == Double.self {
      found = value.double
    } else if type == Float.self {
      found = value.float
    } else if type == Data.self {
      found = value.text.flatMap { Data(base64Encoded: $0) }
    } else if type == Decimal.self {
      found = value.decimal
    } else if type == SavedValue.self {
      found = value
    } else if let integer = type == Int.self ? Int.self : integerType(type) {
      found = integer.read(value)
    } else {
      return try composite(type)
    }
    guard let result = found as? Value else { throw mismatch(type) }
    return result
  }
}

/// A collection that can do without the elements that do not fit.
private protocol PartlyDecodable {
  /// Returns nil if what was saved is not in the form that can be read in part.
  static func fittingParts(from decoder: ValueDecoder) throws -> Self?
}

extension Array: PartlyDecodable where Element: Decodable {
  fileprivate static func fittingParts(from decoder: ValueDecoder) -> Self? {
    guard case .array(let items) = decoder.value else { return nil }
    var result = Self()
    for item in items {
      if let element = decoder.item(item).decodeIfItFits(Element.self) { result.append(element) }
    }
    return result
  }
}

extension Set: PartlyDecodable where Element: Decodable {
  fileprivate static func fittingParts(from decoder: ValueDecoder) -> Self? {
    guard let elements = [Element].fittingParts(from: decoder) else { return nil }
    return Set(elements)
  }
}

extension Dictionary: PartlyDecodable where Key: Decodable, Value: Decodable {
  fileprivate static func fittingParts(from decoder: ValueDecoder) throws -> Self? {
    guard case .object(let fields) = decoder.value else { return nil }
    var result = Self()
    for name in fields.keys {
      // The dictionary's own decoding knows how its type of key is spelled.
      let keys = try SavedValue.object([name: .null]).decoded(as: [Key: Bool?].self).keys
      guard let key = keys.first, let value = decoder.field(name)?.decodeIfItFits(Value.self) else {
        continue
      }
      result.updateValue(value, forKey: key)
    }
    return result
  }
}

private struct Fields<Key: CodingKey>: KeyedDecodingContainerProtocol {
  let decoder: ValueDecoder
  let fields: [String: SavedValue]

  var codingPath: [any CodingKey] { [] }
  /// Dictionaries and enums go by this, so they gain nothing from the defaults.
  var allKeys: [Key] { fields.keys.compactMap(Key.init(stringValue:)) }

  func contains(_ key: Key) -> Bool {
    fields[key.stringValue] != nil || decoder.fillsGaps && decoder.defaults?[key.stringValue] != nil
  }

  func decodeNil(forKey key: Key) throws -> Bool { try field(key.stringValue).decodeNil() }

  func decode<Value: Decodable>(_ type: Value.Type, forKey key: Key) throws -> Value {
    guard let field = decoder.field(key.stringValue) else {
      throw DecodingError.keyNotFound(key, .init(codingPath: [], debugDescription: "Not saved."))
    }
    return try field.decodePart(type)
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
    try inner(key.stringValue).container(keyedBy: type)
  }

  func nestedUnkeyedContainer(forKey key: Key) throws -> any UnkeyedDecodingContainer {
    try inner(key.stringValue).unkeyedContainer()
  }

  func superDecoder() throws -> any Decoder { try inner("super") }
  func superDecoder(forKey key: Key) throws -> any Decoder { try inner(key.stringValue) }

  /// Returns the decoder of a part that belongs to the same type.
  private func inner(_ name: String) throws -> ValueDecoder {
    var inner = try field(name)
    inner.fillsGaps = true
    inner.remainder?.known = .object(inner.value["id"].map { ["id": $0] } ?? [:])
    return inner
  }

  private func optional<Value: Decodable>(_ key: Key) throws -> Value? {
    contains(key) ? try decode(Value?.self, forKey: key) : nil
  }

  private func field(_ name: String) throws -> ValueDecoder {
    guard let field = decoder.field(name) else { throw mismatch(Key.self) }
    return field
  }
}

private struct Items: UnkeyedDecodingContainer {
  let decoder: ValueDecoder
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
    try next { try $0.decodePart(type) }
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
    let value = try read(decoder.item(items[currentIndex]))
    currentIndex += 1
    return value
  }
}

private func mismatch(_ type: Any.Type) -> DecodingError {
  .typeMismatch(type, .init(codingPath: [], debugDescription: "Something else was saved."))
}
