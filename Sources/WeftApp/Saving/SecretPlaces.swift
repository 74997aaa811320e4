/// The places in one value that a secure field has written to.
struct SecretPlaces {
  /// The keys that lead to a place. Nil stands for every element of an array, since they move.
  private typealias Path = [String?]

  private var paths: Set<Path> = []

  /// Adds the places where a secure field's handler made `new` differ from `old`.
  mutating func add(changesFrom old: SavedValue?, to new: SavedValue, secrets: Secrets) {
    add(old, new, at: [], secrets)
  }

  /// `value` without those places and without copies of `secrets`, or nil if nothing is left.
  func removed(from value: SavedValue, secrets: Secrets?) -> SavedValue? {
    guard let secrets else { return value }
    return clean(value, at: [], secrets)
  }

  private mutating func add(
    _ old: SavedValue?, _ new: SavedValue, at path: Path, _ secrets: Secrets
  ) {
    switch (old, new) {
    case (.object(let before)?, .object(let after)):
      for (key, field) in after { add(before[key], field, at: path + [key], secrets) }
    case (.array(let before)?, .array(let after)) where before.count == after.count:
      for (first, second) in zip(before, after) { add(first, second, at: path + [nil], secrets) }
    case _ where old != new:
      paths.insert(path)
      if case .string(let text) = new { secrets.add(text) }
    default:
      break
    }
  }

  private func clean(_ value: SavedValue, at path: Path, _ secrets: Secrets) -> SavedValue? {
    guard !paths.contains(path), !value.isOne(of: secrets) else {
      // Elsewhere the initial value fills the gap.
      return path.contains(nil) ? value.blank : nil
    }
    switch value {
    case .array(let items):
      return .array(items.compactMap { clean($0, at: path + [nil], secrets) })
    case .object(let fields):
      let kept = fields.compactMap { key, field in
        clean(field, at: path + [key], secrets).map { (key, $0) }
      }
      return .object(Dictionary(uniqueKeysWithValues: kept))
    default:
      return value
    }
  }
}

extension SavedValue {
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
    case .null, .object: .null
    case .bool: .bool(false)
    case .integer, .double: .integer(0)
    case .string: .string("")
    case .array: .array([])
    }
  }
}
