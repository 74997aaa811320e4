import WeftFoundation

/// Makes values for properties that were not saved, and whose defaults are out of reach.
///
/// That is nil, false, zero, nothing, an enum's first case, or a struct of those. A `UUID` is a
/// fresh one, and no two values of a property named `id` are the same.
final class EmptyValues {
  fileprivate var lastID = 0

  /// Returns nil if the type has no empty value, as a `URL` has none.
  func make<Value: Decodable>(_ type: Value.Type, for key: some CodingKey) -> Value? {
    do {
      return try EmptyDecoder(values: self).inside(key).decode(type)
    } catch {
      return nil
    }
  }
}

/// Answers whatever it is asked for, and is each kind of container for that.
private struct EmptyDecoder: Decoder, SingleValueDecodingContainer, UnkeyedDecodingContainer {
  struct NoEmptyValue: Error {}

  /// An enum whose first case holds the enum has no end.
  private static let maximumDepth = 32

  let values: EmptyValues
  var isIdentity = false
  var depth = 0

  var codingPath: [any CodingKey] { [] }
  var userInfo: [CodingUserInfoKey: Any] { [:] }
  var count: Int? { 0 }
  var isAtEnd: Bool { true }
  var currentIndex: Int { 0 }

  func inside(_ key: some CodingKey) -> Self {
    var inner = self
    inner.isIdentity = isIdentity || ["id", "_id"].contains(key.stringValue)
    return inner
  }

  func container<Key>(keyedBy type: Key.Type) -> KeyedDecodingContainer<Key> {
    KeyedDecodingContainer(EmptyFields(decoder: self))
  }

  func nestedContainer<Key>(keyedBy type: Key.Type) -> KeyedDecodingContainer<Key> {
    container(keyedBy: type)
  }

  func unkeyedContainer() -> any UnkeyedDecodingContainer { self }
  func nestedUnkeyedContainer() -> any UnkeyedDecodingContainer { self }
  func singleValueContainer() -> any SingleValueDecodingContainer { self }
  func superDecoder() -> any Decoder { self }
  func decodeNil() -> Bool { !isIdentity }

  func decode<Value: Decodable>(_ type: Value.Type) throws -> Value {
    if type == UUID.self, let id = UUID() as? Value { return id }
    if let saved = try scalar(type) { return try saved.decoded(as: type) }
    guard depth < Self.maximumDepth else { throw NoEmptyValue() }
    var inner = self
    inner.depth += 1
    do {
      return try Value(from: inner)
    } catch {
      guard !isIdentity, let first = firstCase(of: type) else { throw error }
      return first
    }
  }

  private func scalar(_ type: Any.Type) throws -> SavedValue? {
    if type == String.self { return .string(isIdentity ? UUID().uuidString : "") }
    if type == Int.self || type == Double.self || type == Float.self || integerType(type) != nil {
      if isIdentity { values.lastID += 1 }
      return .integer(isIdentity ? values.lastID : 0)
    }
    guard type == Bool.self || type == Decimal.self || type == Date.self else { return nil }
    guard !isIdentity else { throw NoEmptyValue() }
    if type == Date.self { return try SavedValue(encoding: Date(timeIntervalSince1970: 0)) }
    return type == Bool.self ? .bool(false) : .string("0")
  }
}

private struct EmptyFields<Key: CodingKey>: KeyedDecodingContainerProtocol {
  let decoder: EmptyDecoder

  var codingPath: [any CodingKey] { [] }
  /// An enum takes this for its case. A dictionary's keys are no enum, so it stays empty.
  var allKeys: [Key] { decoder.isIdentity ? [] : firstCase(of: Key.self).map { [$0] } ?? [] }

  func contains(_ key: Key) -> Bool { false }
  func decodeNil(forKey key: Key) -> Bool { true }

  func decode<Value: Decodable>(_ type: Value.Type, forKey key: Key) throws -> Value {
    try decoder.inside(key).decode(type)
  }

  func nestedContainer<Inner>(keyedBy type: Inner.Type, forKey key: Key)
    -> KeyedDecodingContainer<Inner>
  {
    decoder.container(keyedBy: type)
  }

  func nestedUnkeyedContainer(forKey key: Key) -> any UnkeyedDecodingContainer { decoder }
  func superDecoder() -> any Decoder { decoder }
  func superDecoder(forKey key: Key) -> any Decoder { decoder }
}

/// An enum without payloads is one byte, which counts its cases from zero. Zero is a value of any
/// other plain type of that size too.
private func firstCase<Value>(of type: Value.Type) -> Value? {
  MemoryLayout<Value>.size == 1 && _isPOD(type) ? unsafeBitCast(0 as UInt8, to: type) : nil
}
