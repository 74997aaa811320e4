extension SavedValue {
  /// Decodes a value whose type may have changed since it was saved.
  ///
  /// A property that is missing, or no longer fits, takes its value from `initial`. `isWhole` is
  /// false if something saved was given up.
  package func decoded<Value: Codable>(over initial: Value) -> (value: Value, isWhole: Bool) {
    let defaults = try? SavedValue(encoding: initial)
    for forgives in [false, true] {
      let decoder = ValueDecoder(value: self, defaults: defaults, forgives: forgives)
      if let value = try? decoder.decode(Value.self) { return (value, !forgives) }
    }
    return (initial, false)
  }

  package func decoded<Value: Decodable>(as type: Value.Type) throws -> Value {
    try ValueDecoder(value: self).decode(type)
  }

  /// Whether an optional property is nil only because `saved` does not mention it.
  func hasNull(missingFrom saved: SavedValue) -> Bool {
    guard case .object(let fields) = self else { return false }
    return fields.contains { key, field in saved[key].map(field.hasNull) ?? (field == .null) }
  }
}
