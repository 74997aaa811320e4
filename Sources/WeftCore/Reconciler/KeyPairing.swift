/// Pairs the new keys of a list with its old rows. Rows that share a key pair up in order, so all
/// are shown.
struct KeyPairing {
  /// For each new key, the index of its old row if it has one.
  private(set) var origins: [Int?]
  /// The indices of the new keys that repeat an earlier one.
  private(set) var duplicates: [Int] = []

  /// Returns nil if the keys have not changed.
  @_specialize(where Key == Bool)
  @_specialize(where Key == Int)
  @_specialize(where Key == String)
  init?<Key: Hashable>(from old: [Key], to new: [Key]) {
    guard old != new else { return nil }
    origins = Array(repeating: nil, count: new.count)
    guard new.count > 1 else {
      if let key = new.first { origins[0] = old.firstIndex(of: key) }
      return
    }

    var unpaired = [Key: Int](minimumCapacity: new.count)
    var nextWithSameKey: [Int: Int] = [:]
    for index in new.indices.reversed() {
      if let next = unpaired.updateValue(index, forKey: new[index]) {
        nextWithSameKey[index] = next
      }
    }
    duplicates = nextWithSameKey.values.sorted()
    for (origin, key) in old.enumerated() {
      guard let index = unpaired[key], origins[index] == nil else { continue }
      origins[index] = origin
      if let next = nextWithSameKey[index] { unpaired[key] = next }
    }
  }
}
