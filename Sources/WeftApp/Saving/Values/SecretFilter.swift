/// Keeps what was typed into secret fields out of one saved value.
struct SecretFilter {
  /// The keys that lead to a place. Nil stands for every element of an array, since they move.
  private typealias Path = [String?]

  /// The value as it was last let through, or as it was before any secret was typed. A text that
  /// it has is no copy of a secret, even if it reads the same.
  var harmless: SavedValue
  /// The places that fields have written to, and whether such a field was secret.
  private var edits: [Path: Secrets.Edit] = [:]

  init(harmless: SavedValue) {
    self.harmless = harmless
  }

  /// Notes the places where the edit that is under way has made `new` differ from `old`.
  mutating func noteEdit(from old: SavedValue?, to new: SavedValue, secrets: Secrets) {
    noteEdit(old, new, at: [], secrets)
  }

  /// Returns `value` with what it held before in place of each secret, and of each copy of one.
  mutating func filter(_ value: SavedValue, secrets: Secrets) -> SavedValue {
    harmless = filter(value, at: [], secrets)
    return harmless
  }

  private mutating func noteEdit(
    _ old: SavedValue?, _ new: SavedValue, at path: Path, _ secrets: Secrets
  ) {
    switch (old, new) {
    case (.object(let before)?, .object(let after)):
      for (key, field) in after { noteEdit(before[key], field, at: path + [key], secrets) }
    case (.array(let before)?, .array(let after)) where before.count == after.count:
      for (old, new) in zip(before, after) { noteEdit(old, new, at: path + [nil], secrets) }
    case _ where old != new:
      if edits[path] != .secret { edits[path] = secrets.edit }
      if secrets.edit == .secret, let text = new.text { secrets.add(text) }
    default:
      break
    }
  }

  private func filter(_ value: SavedValue, at path: Path, _ secrets: Secrets) -> SavedValue {
    if edits[path] == .plain { return value }
    if edits[path] == .secret || value.isOne(of: secrets) {
      let before = harmless.values(at: path[...])
      if before.contains(value) { return value }
      return path.contains(nil) ? value.blank : before.first ?? value.blank
    }
    switch value {
    case .array(let items):
      return .array(items.map { filter($0, at: path + [nil], secrets) })
    case .object(var fields):
      for (key, field) in fields { fields[key] = filter(field, at: path + [key], secrets) }
      return .object(fields)
    default:
      return value
    }
  }
}

extension SavedValue {
  fileprivate func values(at path: ArraySlice<String?>) -> [SavedValue] {
    guard let step = path.first else { return [self] }
    if let step { return self[step]?.values(at: path.dropFirst()) ?? [] }
    guard case .array(let items) = self else { return [] }
    return items.flatMap { $0.values(at: path.dropFirst()) }
  }

  fileprivate func isOne(of secrets: Secrets) -> Bool {
    switch self {
    case .string(let text): secrets.contains(text)
    // Small numbers are everywhere, and make no PIN.
    case .integer(let number): number > 99 && secrets.contains(String(number))
    default: false
    }
  }

  fileprivate var blank: SavedValue {
    switch self {
    case .null, .object, .deferred, .json: .null
    case .bool: .bool(false)
    case .integer, .double: .integer(0)
    case .string: .string("")
    case .array: .array([])
    }
  }
}
