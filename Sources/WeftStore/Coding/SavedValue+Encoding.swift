import WeftFoundation

extension SavedValue {
  /// Encodes `value` as `JSONEncoder` would, except that nil is written out. So a key that is
  /// missing belongs to a property that the type did not have.
  package init(encoding value: some Encodable) throws {
    self = try Self.examining(value).encoded
  }

  /// Encodes `value`, and also returns the objects that are anywhere in it.
  package static func examining(_ value: some Encodable) throws
    -> (encoded: Self, objects: [AnyObject])
  {
    let findings = ValueEncoder.Findings()
    let encoder = ValueEncoder(depth: 0, findings: findings)
    try encoder.encode(value)
    return (encoder.result, findings.objects)
  }
}

/// Collects one value, and is each kind of container for it.
private final class ValueEncoder: Encoder {
  /// What the encoders of all of a value's parts have met.
  final class Findings {
    var objects: [AnyObject] = []
  }

  /// Objects that refer to each other would otherwise overflow the stack.
  private static let maximumDepth = 128

  private enum Place {
    case key(String)
    case index(Int)
  }

  private let depth: Int
  private let findings: Findings
  // No container's method runs an app's code while it changes one of these.
  @exclusivity(unchecked) private var value: SavedValue?
  @exclusivity(unchecked) private var fields: [String: SavedValue] = [:]
  @exclusivity(unchecked) private var items: [SavedValue] = []
  /// The parts whose containers were handed out, and may still be written to.
  @exclusivity(unchecked) private var open: [(place: Place, encoder: ValueEncoder)] = []
  /// The encoder of the last part, to be used for the next.
  @exclusivity(unchecked) private var spare: ValueEncoder?

  init(depth: Int, findings: Findings) {
    self.depth = depth
    self.findings = findings
  }

  var codingPath: [any CodingKey] { [] }
  var userInfo: [CodingUserInfoKey: Any] { [:] }

  var result: SavedValue {
    for (place, encoder) in open {
      switch place {
      case .key(let key): fields[key] = encoder.result
      case .index(let index): items[index] = encoder.result
      }
    }
    if !items.isEmpty { return .array(items) }
    return fields.isEmpty ? value ?? .object([:]) : .object(fields)
  }

  func container<Key>(keyedBy type: Key.Type) -> KeyedEncodingContainer<Key> {
    if fields.isEmpty { fields = Dictionary(minimumCapacity: 3) }
    return KeyedEncodingContainer(Fields(encoder: self))
  }

  func unkeyedContainer() -> any UnkeyedEncodingContainer {
    value = .array([])
    return Items(encoder: self)
  }

  func singleValueContainer() -> any SingleValueEncodingContainer { self }

  private func add(key: String? = nil) -> ValueEncoder {
    let child = ValueEncoder(depth: depth + 1, findings: findings)
    open.append((key.map(Place.key) ?? .index(items.count), child))
    if key == nil { items.append(.null) }
    return child
  }

  private func encoded(part: some Encodable) throws -> SavedValue {
    var child = spare.take() ?? ValueEncoder(depth: depth + 1, findings: findings)
    try child.encode(part)
    let result = child.result
    if isKnownUniquelyReferenced(&child) {
      child.value = nil
      child.fields = [:]
      child.items = []
      child.open = []
      spare = child
    }
    return result
  }

  private struct Fields<Key: CodingKey>: KeyedEncodingContainerProtocol {
    let encoder: ValueEncoder
    var codingPath: [any CodingKey] { [] }

    func encodeNil(forKey key: Key) { set(.null, for: key) }
    func encode(_ flag: Bool, forKey key: Key) { set(.bool(flag), for: key) }
    func encode(_ text: String, forKey key: Key) { set(.string(text), for: key) }
    func encode(_ number: Int, forKey key: Key) { set(.integer(number), for: key) }

    func encode(_ value: some Encodable, forKey key: Key) throws {
      set(try encoder.encoded(part: value), for: key)
    }

    private func set(_ value: SavedValue, for key: Key) {
      let name = key.stringValue
      encoder.fields[name] = value
    }

    func encodeIfPresent(_ value: (some Encodable)?, forKey key: Key) throws {
      try encode(value, forKey: key)
    }

    func encodeIfPresent(_ value: Bool?, forKey key: Key) throws { try encode(value, forKey: key) }
    func encodeIfPresent(_ value: String?, forKey key: Key) throws {
      try encode(value, forKey: key)
    }
    func encodeIfPresent(_ value: Double?, forKey key: Key) throws {
      try encode(value, forKey: key)
    }
    func encodeIfPresent(_ value: Float?, forKey key: Key) throws { try encode(value, forKey: key) }
    func encodeIfPresent(_ value: Int?, forKey key: Key) throws { try encode(value, forKey: key) }
    func encodeIfPresent(_ value: Int8?, forKey key: Key) throws { try encode(value, forKey: key) }
    func encodeIfPresent(_ value: Int16?, forKey key: Key) throws { try encode(value, forKey: key) }
    func encodeIfPresent(_ value: Int32?, forKey key: Key) throws { try encode(value, forKey: key) }
    func encodeIfPresent(_ value: Int64?, forKey key: Key) throws { try encode(value, forKey: key) }
    func encodeIfPresent(_ value: UInt?, forKey key: Key) throws { try encode(value, forKey: key) }
    func encodeIfPresent(_ value: UInt8?, forKey key: Key) throws { try encode(value, forKey: key) }
    func encodeIfPresent(_ value: UInt16?, forKey key: Key) throws {
      try encode(value, forKey: key)
    }
    func encodeIfPresent(_ value: UInt32?, forKey key: Key) throws {
      try encode(value, forKey: key)
    }
    func encodeIfPresent(_ value: UInt64?, forKey key: Key) throws {
      try encode(value, forKey: key)
    }

    func nestedContainer<Inner>(keyedBy type: Inner.Type, forKey key: Key)
      -> KeyedEncodingContainer<Inner>
    {
      superEncoder(forKey: key).container(keyedBy: type)
    }

    func nestedUnkeyedContainer(forKey key: Key) -> any UnkeyedEncodingContainer {
      superEncoder(forKey: key).unkeyedContainer()
    }

    func superEncoder() -> any Encoder { encoder.add(key: "super") }
    func superEncoder(forKey key: Key) -> any Encoder { encoder.add(key: key.stringValue) }
  }

  private struct Items: UnkeyedEncodingContainer {
    let encoder: ValueEncoder
    var codingPath: [any CodingKey] { [] }
    var count: Int { encoder.items.count }

    func encodeNil() { encoder.items.append(.null) }

    func encode(_ value: some Encodable) throws {
      let item = try encoder.encoded(part: value)
      encoder.items.append(item)
    }

    func nestedContainer<Inner>(keyedBy type: Inner.Type) -> KeyedEncodingContainer<Inner> {
      encoder.add().container(keyedBy: type)
    }

    func nestedUnkeyedContainer() -> any UnkeyedEncodingContainer {
      encoder.add().unkeyedContainer()
    }

    func superEncoder() -> any Encoder { encoder.add() }
  }
}

extension ValueEncoder: SingleValueEncodingContainer {
  func encodeNil() { value = .null }
  func encode(_ flag: Bool) { value = .bool(flag) }
  func encode(_ text: String) { value = .string(text) }
  func encode(_ number: Int) { value = .integer(number) }
  func encode(_ number: Float) { encode(Double(number)) }

  /// A whole number is an integer, as it is when it has been read back, so that the two are equal.
  func encode(_ number: Double) {
    if let whole = Int(exactly: number), whole != 0 || number.sign == .plus { return encode(whole) }
    value = number.isFinite ? .double(number) : .string("\(number)")
  }

  func encode<Value: Encodable>(_ content: Value) throws {
    guard depth <= Self.maximumDepth else {
      let reason = "It nests more than \(Self.maximumDepth) levels deep, or refers to itself."
      throw EncodingError.invalidValue(Value.self, .init(codingPath: [], debugDescription: reason))
    }
    if Value.self == Data.self, let data = content as? Data {
      encode(data.base64EncodedString())
    } else if Value.self == Decimal.self, let decimal = content as? Decimal {
      encode(decimal.description)
    } else if MemoryLayout<Value>.size <= 8, let type = integerType(Value.self) {
      value = type.saved(content)
    } else {
      // The size rules out most types for far less than the cast.
      if MemoryLayout<Value>.size == MemoryLayout<AnyObject>.size, Value.self is AnyClass {
        findings.objects.append(unsafeBitCast(content, to: AnyObject.self))
      }
      try content.encode(to: self)
    }
  }
}

/// The standard library's integers other than `Int`, found without a search for a conformance.
func integerType(_ type: Any.Type) -> (any FixedWidthInteger.Type)? {
  integerTypes[ObjectIdentifier(type)]
}

private let integerTypes: [ObjectIdentifier: any (FixedWidthInteger & Sendable).Type] = {
  let types: [any (FixedWidthInteger & Sendable).Type] = [
    Int8.self, Int16.self, Int32.self, Int64.self,
    UInt.self, UInt8.self, UInt16.self, UInt32.self, UInt64.self,
  ]
  return Dictionary(uniqueKeysWithValues: types.map { (ObjectIdentifier($0), $0) })
}()

extension FixedWidthInteger {
  fileprivate static func saved(_ value: Any) -> SavedValue {
    guard let number = value as? Self else { return .null }
    return Int(exactly: number).map(SavedValue.integer) ?? .string(number.description)
  }
}
