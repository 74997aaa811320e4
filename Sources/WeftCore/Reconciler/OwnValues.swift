/// The values in which a block differs from its shape's usual ones, in the order of their indices.
///
/// Every row of a table has some, so they are packed: one allocation holds the count and the
/// indices in two bytes each, and then the values.
struct OwnValues: ~Copyable {
  /// No block may have more values than this.
  static let capacity = Int(UInt16.max)

  /// Nil while there are none.
  private let storage: UnsafeMutablePointer<UInt16>?

  init() {
    storage = nil
  }

  /// Takes the values out of `source`, which keeps its capacity.
  init(draining source: inout [Subtree.OwnValue]) {
    let count = source.count
    guard count > 0 else {
      storage = nil
      return
    }
    let storage = UnsafeMutableRawPointer.allocate(
      byteCount: Self.offsetOfValue(count, among: count), alignment: MemoryLayout<String?>.alignment
    ).initializeMemory(as: UInt16.self, repeating: UInt16(count), count: count + 1)
    while let own = source.popLast() {
      storage[1 + source.count] = UInt16(own.index)
      (UnsafeMutableRawPointer(storage) + Self.offsetOfValue(source.count, among: count))
        .initializeMemory(as: String?.self, to: own.value)
    }
    self.storage = storage
  }

  deinit {
    guard let storage else { return }
    address(at: 0).deinitialize(count: count)
    storage.deallocate()
  }

  var count: Int { Int(storage?.pointee ?? 0) }

  /// Where the value at `position` belongs among all values, or past the end `Int.max`.
  func index(at position: Int) -> Int {
    guard let storage, (0..<count).contains(position) else { return .max }
    return Int(storage[1 + position])
  }

  func value(at position: Int) -> String? {
    address(at: position).pointee
  }

  private static func offsetOfValue(_ position: Int, among count: Int) -> Int {
    (count + 4) / 4 * 8 + position * MemoryLayout<String?>.stride
  }

  private func address(at position: Int) -> UnsafeMutablePointer<String?> {
    guard let storage, (0..<count).contains(position) else {
      preconditionFailure("position out of range")
    }
    return (UnsafeMutableRawPointer(storage) + Self.offsetOfValue(position, among: count))
      .assumingMemoryBound(to: String?.self)
  }
}
