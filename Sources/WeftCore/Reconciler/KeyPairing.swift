/// Pairs the new keys of a list with its old rows. Rows that share a key pair up in order, so all
/// are shown.
struct KeyPairing {
  /// The index of each new key's old row, if it has one.
  private(set) var origins: [Int?]
  /// The indices of the new keys that repeat an earlier one.
  private(set) var duplicates: [Int] = []

  @_specialize(where Key == Bool)
  @_specialize(where Key == Int)
  @_specialize(where Key == String)
  @_specialize(where Key == ObjectIdentifier)
  @inline(never)
  init<Key: Hashable>(from old: [Key], to new: [Key]) {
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

/// Says for each number whether it is part of one longest increasing subsequence, in O(n log n).
///
/// Applied to the old positions of reordered rows, it picks the most rows that can stay put.
func longestIncreasingSubsequence(of numbers: [Int]) -> [Bool] {
  // `ends[n]` is where the best subsequence of length n + 1 found so far ends.
  var ends: [Int] = []
  var predecessors = [Int?](repeating: nil, count: numbers.count)
  for (index, number) in numbers.enumerated() {
    var low = 0
    var high = ends.count
    while low < high {
      let middle = (low + high) / 2
      if numbers[ends[middle]] < number { low = middle + 1 } else { high = middle }
    }
    predecessors[index] = low > 0 ? ends[low - 1] : nil
    if low == ends.count { ends.append(index) } else { ends[low] = index }
  }

  var isMember = [Bool](repeating: false, count: numbers.count)
  var next = ends.last
  while let index = next {
    isMember[index] = true
    next = predecessors[index]
  }
  return isMember
}
