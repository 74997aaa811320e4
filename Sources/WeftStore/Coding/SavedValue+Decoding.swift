extension SavedValue {
  /// Decodes a value whose type may have changed since it was saved.
  ///
  /// A property that is missing, or no longer fits, takes its value from `initial`. Where that has
  /// none, as for the elements of an array, it gets an empty value and is named in `emptied`.
  /// `isWhole` is false if something saved was given up.
  package func decoded<Value: Codable>(over initial: Value)
    -> (value: Value, isWhole: Bool, emptied: Set<String>)
  {
    // The type's own decoding goes first, since it may know how to read its older forms.
    let plain = try? ValueDecoder(value: self).decode(Value.self)
    if let plain, (try? SavedValue(encoding: plain))?.hasNull(missingFrom: self) != true {
      return (plain, true, [])
    }
    let defaults = try? SavedValue(encoding: initial)
    for forgives in [false, true] {
      let repair = ValueDecoder.Repair(forgives: forgives)
      let decoder = ValueDecoder(value: self, defaults: defaults, repair: repair)
      if let value = try? decoder.decode(Value.self) { return (value, !forgives, repair.emptied) }
    }
    return (initial, false, [])
  }

  package func decoded<Value: Decodable>(as type: Value.Type) throws -> Value {
    try ValueDecoder(value: self).decode(type)
  }

  /// Whether an optional property is nil only because `saved` does not mention it.
  private func hasNull(missingFrom saved: SavedValue) -> Bool {
    guard case .object(let fields) = self else { return false }
    return fields.contains { key, field in saved[key].map(field.hasNull) ?? (field == .null) }
  }
}
