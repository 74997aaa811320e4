/// An array of fixed length for what every row of a table stores.
///
/// It is one word, and its allocation holds only the count and the elements. That saves some 32
/// bytes of `Array`'s header, and all reference counting.
struct CompactArray<Element>: ~Copyable {
  /// Nil while there are no elements.
  private let storage: UnsafeMutableRawPointer?

  init() {
    storage = nil
  }

  /// Takes the elements out of `source`, which keeps its capacity.
  init(draining source: inout [Element]) {
    guard !source.isEmpty else {
      storage = nil
      return
    }
    let storage = UnsafeMutableRawPointer.allocate(
      byteCount: Self.headerSize + source.count * MemoryLayout<Element>.stride,
      alignment: Self.headerSize)
    storage.initializeMemory(as: Int.self, to: source.count)
    while let element = source.popLast() {
      (storage + Self.headerSize + source.count * MemoryLayout<Element>.stride)
        .initializeMemory(as: Element.self, to: element)
    }
    self.storage = storage
  }

  deinit {
    guard let storage else { return }
    address(at: 0).deinitialize(count: count)
    storage.deallocate()
  }

  var count: Int { storage?.load(as: Int.self) ?? 0 }

  subscript(index: Int) -> Element {
    get { address(at: index).pointee }
    set { address(at: index).pointee = newValue }
  }

  private static var headerSize: Int {
    max(MemoryLayout<Int>.size, MemoryLayout<Element>.alignment)
  }

  private func address(at index: Int) -> UnsafeMutablePointer<Element> {
    guard let storage, (0..<count).contains(index) else {
      preconditionFailure("index out of range")
    }
    return (storage + Self.headerSize).assumingMemoryBound(to: Element.self) + index
  }
}
