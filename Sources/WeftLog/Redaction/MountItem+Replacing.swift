extension MountItem {
  /// Replaces the template's `position`th value, if this item carries it.
  mutating func replaceValue(at position: Int, with text: String) {
    var remaining = position
    func replace(in parts: [Part]) -> [Part] {
      func next<Value>(_ value: Value, or replacement: Value) -> Value {
        remaining -= 1
        return remaining == -1 ? replacement : value
      }
      return parts.map { part in
        guard case .element(let name, let attributes, let children) = part else {
          return next(part, or: .text(text))
        }
        let replaced = attributes.enumerated().map {
          $0.isMultiple(of: 2) ? $1 : next($1, or: text)
        }
        return .element(name: name, attributes: replaced, children: replace(in: children))
      }
    }

    switch self {
    case .definition(let id, let parts):
      self = .definition(id: id, parts: replace(in: parts))
    case .instance(var overrides):
      for (index, override) in overrides.enumerated() {
        if case .value = override, remaining == 0 { overrides[index] = .value(text) }
        if case .skip(let count) = override { remaining -= count } else { remaining -= 1 }
      }
      self = .instance(overrides)
    case .selection:
      break
    }
  }
}
