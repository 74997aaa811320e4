/// Stores the large values of a record as what they once were, and the differences since.
///
/// Such a value has no entry of its own name. `part:0:NAME` is the whole of an earlier version, and each
/// further part is a ``Difference``. `tail:NAME` counts the parts, and has the latest, small changes.
/// A record's writes are applied whole, so the pieces always belong together. The names and the tail's
/// keys are part of the stored format.
package struct SplitValues {
  private struct Chain {
    /// The value that the parts add up to. It is nil if the next write has to start afresh.
    var value: SavedValue?
    var partCount: Int
    /// How many more bytes of differences are worth less than writing the whole value again.
    var allowance = 0
  }

  /// A smaller value is always written whole.
  private static let smallest = 512
  /// Each write repeats the tail, so changes of more bytes than this become a part.
  private static let longestTail = 256
  private static let partPrefix = "part:"
  private static let tailPrefix = "tail:"

  private var chains: [String: Chain] = [:]

  package init() {}

  /// Returns whether a name is that of a piece of a value.
  package static func isPiece(_ name: String) -> Bool {
    name.hasPrefix(partPrefix) || name.hasPrefix(tailPrefix)
  }

  /// Returns whether a name is that of a difference. Those of a value add up to less than its first part.
  static func isDifference(_ name: String) -> Bool {
    name.hasPrefix(partPrefix) && !name.hasPrefix("\(partPrefix)0:")
  }

  private static func part(_ number: Int, of name: String) -> String {
    "\(partPrefix)\(number):\(name)"
  }

  /// Returns a record's values with the split ones whole. One that lacks a piece is nil, as if corrupt.
  package mutating func join(_ stored: [String: SavedValue?]) -> [String: SavedValue?] {
    var values = stored.filter { !Self.isPiece($0.key) }
    for piece in stored.keys where Self.isPiece(piece) {
      let isTail = piece.hasPrefix(Self.tailPrefix)
      let words = piece.split(separator: ":", maxSplits: isTail ? 1 : 2)
      // Each part takes a name, so no sound number is larger.
      let number = isTail ? 0 : min(words.dropFirst().first.flatMap { Int($0) } ?? 0, 1 << 16)
      let name = String(words.last ?? "")
      chains[name] = Chain(partCount: max(chains[name]?.partCount ?? 0, number + 1))
    }
    for name in chains.keys {
      values.updateValue(try? Self.value(named: name, in: stored), forKey: name)
    }
    return values
  }

  private static func value(named name: String, in stored: [String: SavedValue?]) throws
    -> SavedValue
  {
    guard case let tail?? = stored[tailPrefix + name], case .integer(let count) = tail["parts"],
      count > 0,
      case var value?? = stored[part(0, of: name)]
    else { throw Difference.Mismatch() }
    for number in 1..<count { try value.apply(stored[part(number, of: name)] ?? nil) }
    try value.apply(tail["changes"])
    return value
  }

  /// Has each value written whole the next time, for a store that has lost the record.
  package mutating func startAfresh() {
    for name in chains.keys { chains[name]?.value = nil }
  }

  /// Adds to `write` what stores `value` under `name`, or with nil removes it.
  ///
  /// - Throws: If a deferred part does not encode. The value is then removed.
  package mutating func store(
    _ value: SavedValue?, as name: String, in write: inout [String: SavedValue?]
  ) throws {
    if let value, (try? storeDifference(to: value, as: name, in: &write)) == true { return }
    if let chain = chains.removeValue(forKey: name) {
      for number in 0..<chain.partCount {
        write.updateValue(nil, forKey: Self.part(number, of: name))
      }
      write.updateValue(nil, forKey: Self.tailPrefix + name)
    }
    write.updateValue(nil, forKey: name)
    guard let json = try value?.json() else { return }
    guard json.count >= Self.smallest else {
      write[name] = .json(json)
      return
    }
    chains[name] = Chain(value: value, partCount: 1, allowance: json.count)
    write[Self.part(0, of: name)] = .json(json)
    write[Self.tailPrefix + name] = Self.tail(partCount: 1, changes: .array([]))
  }

  /// Returns false if the value has to be written whole.
  private mutating func storeDifference(
    to value: SavedValue, as name: String, in write: inout [String: SavedValue?]
  ) throws -> Bool {
    guard var chain = chains[name], let old = chain.value else { return false }
    let edits = try Difference(from: old, to: value).edits
    var changes = SavedValue.json(try SavedValue.array(edits).json())
    guard changes.byteCount < chain.allowance, !Self.hasShrunk(value, from: old) else {
      return false
    }
    if changes.byteCount > Self.longestTail {
      write[Self.part(chain.partCount, of: name)] = changes
      chain = Chain(
        value: value, partCount: chain.partCount + 1, allowance: chain.allowance - changes.byteCount
      )
      chains[name] = chain
      changes = .array([])
    }
    write[Self.tailPrefix + name] = Self.tail(partCount: chain.partCount, changes: changes)
    return true
  }

  /// The old value is held in memory and in the store, which is not worth it once most of it has gone.
  private static func hasShrunk(_ value: SavedValue, from old: SavedValue) -> Bool {
    value.byteCount * 2 < old.byteCount
  }

  private static func tail(partCount: Int, changes: SavedValue) -> SavedValue {
    .object(["parts": .integer(partCount), "changes": changes])
  }
}
