/// One value on its way to many readers. Those that take the same type share one decoding.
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
    let id = ObjectIdentifier(type)
    if let known = decoded.withLock({ $0[id] }) { return known.flatMap { $0 as? Value } }
    // Decoding runs the app's code, which may trap, so it must not hold the lock.
    let result = Result { try Payload.decode(type, from: json()) }
    var value: Value?
    if case .success(let found) = result { value = .some(found) }
    let isFirst = decoded.withLock {
      $0.updateValue(value.map { $0 as any Sendable }, forKey: id) == nil
    }
    if isFirst, case .failure(let error) = result { fail(error) }
    return value
  }
}
