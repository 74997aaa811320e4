import WeftFoundation

extension SavedValue {
  /// Encodes `value` as `JSONEncoder` would, except that nil is written out. So a key that is
  /// missing belongs to a property that the type did not have.
  package init(encoding value: some Encodable) throws {
    self = try Self.examining(value).encoded
  }

  /// Encodes `value`, and also returns the objects that are anywhere in it.
  /// With `defers`, long collections of plain data are left for later.
  package static func examining(_ value: some Encodable, defers: Bool = false) throws
    -> (encoded: Self, objects: [AnyObject])
  {
    let findings = ValueEncoder.Findings(defers: defers)
    let encoder = ValueEncoder(depth: 0, findings: findings)
    try encoder.encode(value)
    return (encoder.result, findings.objects)
  }

  /// Encodes the outermost level of `value`, even if that is a long collection.
  init(opening value: some Encodable) throws {
    let encoder = ValueEncoder(depth: 0, findings: .init(defers: true))
    try value.encode(to: encoder)
    self = encoder.result
  }
}

extension JSONWriter {
  /// Writes an array. It makes no ``SavedValue`` of an element, but only of that element's parts.
  mutating func write(encoding elements: [some Encodable]) throws {
    let root = ValueEncoder(depth: 0, findings: .init(defers: false))
    open("[")
    for element in elements { try root.encoding(part: element) { try $0.write(to: &self) } }
    close("]")
  }
}

/// Collects one value, and is each kind of container for it.
private final class ValueEncoder: Encoder {
  /// What the encoders of all of a value's parts have met.
  final class Findings {
    let defers: Bool
    var objects: [AnyObject] = []

    init(defers: Bool) {
      self.defers = defers
    }
  }

  /// Objects that refer to each other would otherwise overflow the stack.
  private static let maximumDepth = 128

  private enum Place {
    case field(Int)
    case item(Int)
  }

  private let depth: Int
  private let findings: Findings
  // No container's method runs an app's code while it changes one of these.
  @exclusivity(unchecked) private var value: SavedValue?
  @exclusivity(unchecked) private var fields: [(key: String, value: SavedValue)] = []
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
      case .field(let index): fields[index].value = encoder.result
      case .item(let index): items[index] = encoder.result
      }
    }
    if !items.isEmpty { return .array(items) }
    guard !fields.isEmpty else { return value ?? .object([:]) }
    var object = [String: SavedValue](minimumCapacity: fields.count)
    for (key, value) in fields { object[key] = value }
    return .object(object)
  }

  func write(to json: inout JSONWriter) throws {
    // Of two fields with one key the later counts, which a dictionary sorts out.
    let isSimple =
      open.isEmpty && items.isEmpty && (1...8).contains(fields.count)
      && fields.indices.allSatisfy { index in
        !fields[..<index].contains { $0.key == fields[index].key }
      }
    guard isSimple else { return try result.write(to: &json) }
    json.open("{")
    for (key, value) in fields {
      json.key(key)
      try value.write(to: &json)
    }
    json.close("}")
  }

  func container<Key>(keyedBy type: Key.Type) -> KeyedEncodingContainer<Key> {
    KeyedEncodingContainer(Fields(encoder: self))
  }

  func unkeyedContainer() -> any UnkeyedEncodingContainer {
    value = .array([])
    return Items(encoder: self)
  }

  func singleValueContainer() -> any SingleValueEncodingContainer { self }

  private func add(key: String? = nil) -> ValueEncoder {
    let child = ValueEncoder(depth: depth + 1, findings: findings)
    open.append((key == nil ? .item(items.count) : .field(fields.count), child))
    if let key { fields.append((key, .null)) } else { items.append(.null) }
    return child
  }

  private func encoded(part: some Encodable) throws -> SavedValue {
    try encoding(part: part) { $0.result }
  }

  /// Encodes a part of the value, and gives its encoder to `use`.
  func encoding<Result>(part: some Encodable, use: (ValueEncoder) throws -> Result) throws -> Result
  {
    var child = spare.take() ?? ValueEncoder(depth: depth + 1, findings: findings)
    try child.encode(part)
    let result = try use(child)
    if isKnownUniquelyReferenced(&child) {
      child.value = nil
      while child.fields.popLast() != nil {}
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
      encoder.fields.append((name, value))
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
    // JSON has no word for what is not finite, and its readers drop the sign of the one zero left here.
    value = number.isFinite && number != 0 ? .double(number) : .string("\(number)")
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
    } else if findings.defers, MemoryLayout<Value>.size == 8,
      let deferred = DeferredValue.make(content)
    {
      value = .deferred(deferred)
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
