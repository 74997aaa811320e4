/// One value on its way to many readers. It is decoded at most once for each type that they take.
final class Parcel: Sendable {
  private enum Content {
    case value(any Encodable & Sendable)
    case json(String)
  }

  private let content: Content
  private let decoded = Locked<[ObjectIdentifier: (any Sendable)?]>([:])

  init(_ value: some Encodable & Sendable) {
    content = .value(value)
  }

  init(json: String) {
    content = .json(json)
  }

  func json() throws -> String {
    switch content {
    case .value(let value): try Payload.encode(value)
    case .json(let json): json
    }
  }

  /// Returns the value if it fits `type`. If it does not, the first to ask is told why.
  func value<Value: Decodable & Sendable>(as type: Value.Type, else fail: (any Error) -> Void)
    -> Value?
  {
    if case .value(let original) = content, let value = original as? Value { return value }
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
