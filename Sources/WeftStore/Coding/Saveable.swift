/// Codes any value that can be saved: one that is `Codable`, a case of an enum with no payloads, or
/// an optional or a collection of such values. Any other throws ``NotSaveable``.
package struct Saveable<Value>: Codable {
  package let value: Value

  package init(_ value: Value) {
    self.value = value
  }

  package init(from decoder: any Decoder) throws {
    if let type = Value.self as? any Codable.Type {
      value = try type.decoded(from: decoder)
    } else if let type = Value.self as? any SaveableContainer.Type {
      value = try type.decoded(from: decoder)
    } else if let found = try PlainEnum<Value>()?.value(from: decoder) {
      value = found
    } else {
      throw NotSaveable(type: Value.self)
    }
  }

  package func encode(to encoder: any Encoder) throws {
    // The static type decides, since it is all that decoding will have.
    if let type = Value.self as? any Codable.Type {
      try type.encode(value, to: encoder)
    } else if let type = Value.self as? any SaveableContainer.Type {
      try type.save(value, to: encoder)
    } else if let cases = PlainEnum<Value>() {
      // This is the form that the compiler would give the enum, so a conformance can be added later.
      try [cases.name(of: value): [String: Int]()].encode(to: encoder)
    } else {
      throw NotSaveable(type: Value.self)
    }
  }
}

extension Saveable: Equatable where Value: Equatable {}
extension Saveable: Hashable where Value: Hashable {}

/// A value is of a type that cannot be saved.
package struct NotSaveable: Error {
  package let type: Any.Type
}

/// Makes a saved value fit after its type has gained a property, where no initial value has one to
/// offer: in a list, in a dictionary or under an optional.
///
/// ```swift
/// extension Line: SavedDefaults { static var savedDefaults: Line { Line(name: "") } }
/// ```
public protocol SavedDefaults: Codable {
  /// A value whose properties stand in for those that were not saved. It is asked for once for each
  /// saved value, so that each can get an id of its own.
  static var savedDefaults: Self { get }
}

extension PlainEnum {
  func value(from decoder: any Decoder) throws -> Value? {
    let fields = try [String: [String: Int]](from: decoder)
    return fields.count == 1 ? fields.keys.first.flatMap(value(named:)) : nil
  }
}

// In these functions `Value` is `Self`. Opening the type spares a search for its conformance.
extension Decodable where Self: Encodable {
  fileprivate static func decoded<Value>(from decoder: any Decoder) throws -> Value {
    unsafeBitCast(try decoder.singleValueContainer().decode(Self.self), to: Value.self)
  }

  fileprivate static func encode(_ value: some Any, to encoder: any Encoder) throws {
    var container = encoder.singleValueContainer()
    try container.encode(unsafeBitCast(value, to: Self.self))
  }
}

/// An optional or a collection, which can be saved if what it holds can, or if it holds nothing.
private protocol SaveableContainer {
  init(saved decoder: any Decoder) throws

  func save(to encoder: any Encoder) throws
}

extension SaveableContainer {
  fileprivate static func decoded<Value>(from decoder: any Decoder) throws -> Value {
    unsafeBitCast(try Self(saved: decoder), to: Value.self)
  }

  fileprivate static func save(_ value: some Any, to encoder: any Encoder) throws {
    try unsafeBitCast(value, to: Self.self).save(to: encoder)
  }
}

extension Optional: SaveableContainer {
  fileprivate init(saved decoder: any Decoder) throws {
    self = try decoder.singleValueContainer().decode(Saveable<Wrapped>?.self).map(\.value)
  }

  fileprivate func save(to encoder: any Encoder) throws {
    try map { Saveable($0) }.encode(to: encoder)
  }
}

extension Array: SaveableContainer {
  fileprivate init(saved decoder: any Decoder) throws {
    self = try decoder.singleValueContainer().decode([Saveable<Element>].self).map(\.value)
  }

  fileprivate func save(to encoder: any Encoder) throws {
    try map { Saveable($0) }.encode(to: encoder)
  }
}

extension Set: SaveableContainer {
  fileprivate init(saved decoder: any Decoder) throws {
    self.init(try [Element](saved: decoder))
  }

  fileprivate func save(to encoder: any Encoder) throws {
    try Array(self).save(to: encoder)
  }
}

extension Dictionary: SaveableContainer {
  fileprivate init(saved decoder: any Decoder) throws {
    let pairs = try decoder.singleValueContainer().decode([Saveable<Key>: Saveable<Value>].self)
    self.init(pairs.map { ($0.key.value, $0.value.value) }) { first, _ in first }
  }

  fileprivate func save(to encoder: any Encoder) throws {
    let pairs = map { (Saveable($0.key), Saveable($0.value)) }
    try [Saveable<Key>: Saveable<Value>](uniqueKeysWithValues: pairs).encode(to: encoder)
  }
}
