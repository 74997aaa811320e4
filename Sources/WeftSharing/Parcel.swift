/// One value on its way to many readers. It is decoded at most once for each type that they take.
final class Parcel: Sendable {
  private let original: (any Encodable & Sendable)?
  private let text: String?
  private let decoded = Locked<[ObjectIdentifier: (any Sendable)?]>([:])

  init(_ value: some Encodable & Sendable) {
    (original, text) = (value, nil)
  }

  init(json: String) {
    (original, text) = (nil, json)
  }

  func json() throws -> String {
    guard let original else { return text ?? "null" }
    return try Payload.encode(original)
  }

  /// The value, if it fits `type`. If not, the first to ask is told why.
  func value<Value: Decodable & Sendable>(as type: Value.Type, else fail: (any Error) -> Void)
    -> Value?
  {
    if let original, let value = original as? Value { return value }
    var failure: (any Error)?
    let value: Value? = decoded.withLock { decoded in
      if let known = decoded[ObjectIdentifier(type)] { return known.flatMap { $0 as? Value } }
      var value: Value?
      do { value = .some(try Payload.decode(type, from: json())) } catch { failure = error }
      decoded.updateValue(value.map { $0 as any Sendable }, forKey: ObjectIdentifier(type))
      return value
    }
    failure.map(fail)
    return value
  }
}
