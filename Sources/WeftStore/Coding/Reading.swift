/// What today's type makes of a saved value, which another release may have written.
package struct Reading<Value: Codable> {
  package let value: Value
  /// The parts that ``value`` does not hold, or nil if it holds all.
  package let remainder: Remainder?

  /// Reads a value whole, or returns nil. A property that is missing takes its value from `initial`
  /// or from its type's ``SavedDefaults``, or else is nil if it is optional.
  package init?(_ saved: SavedValue, over initial: Value) {
    if let value = Self.exactly(saved) {
      self.init(value: value, remainder: nil)
    } else {
      self.init(saved, over: initial, fitting: .init(forgives: false, refusesRenames: true))
    }
  }

  /// Reads all that fits. An element that does not is left out. Any other part that does not takes
  /// a value from `displaced`, or else from `initial`.
  package init(
    _ saved: SavedValue, over initial: Value, displaced: [DisplacedValue],
    migrate: ((SavedValue) -> Value?)? = nil
  ) {
    if let value = Self.exactly(saved) {
      self.init(value: value, remainder: nil)
    } else if let migrate, (try? saved.decoded(as: Value.self)) == nil, let value = migrate(saved) {
      self.init(value: value, remainder: Remainder(replacing: saved, by: value, isMisfit: false))
    } else {
      self =
        Self(saved, over: initial, fitting: .init(forgives: true, displaced: displaced))
        ?? Self(value: initial, remainder: Remainder(replacing: saved, by: initial, isMisfit: true))
    }
  }

  private init(value: Value, remainder: Remainder?) {
    self.value = value
    self.remainder = remainder
  }

  private init?(_ saved: SavedValue, over initial: Value, fitting: ValueDecoder.Fitting) {
    let remainder = Remainder()
    let decoder = ValueDecoder(
      value: saved, defaults: try? SavedValue(encoding: initial), fitting: fitting, path: [],
      remainder: remainder)
    guard let value = try? decoder.decodePart(Value.self) else { return nil }
    self.init(value: value, remainder: remainder)
  }

  private static func exactly(_ saved: SavedValue) -> Value? {
    guard let value = try? saved.decoded(as: Value.self) else { return nil }
    return (try? SavedValue(encoding: value)) == saved ? value : nil
  }
}

/// A part of a saved value that did not fit, and that a write has since taken the place of.
package struct DisplacedValue: Codable, Hashable, Sendable {
  /// The names of the properties that lead to it.
  let path: [String]
  let value: SavedValue
}

extension SavedValue {
  package func decoded<Value: Decodable>(as type: Value.Type) throws -> Value {
    try ValueDecoder(value: self).decode(type)
  }
}
