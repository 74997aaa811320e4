extension Subtree {
  /// A value that is not its shape's usual one, and its place among all values.
  struct OwnValue {
    let index: Int
    let value: String?
  }

  /// A block's value for each attribute and text of its shape.
  ///
  /// Most are literals, and so the same in every row and every tab. The shape holds those once,
  /// and a block only the ones that differ.
  package struct Values: RandomAccessCollection {
    let block: Block

    package var startIndex: Int { 0 }
    package var endIndex: Int { block.shape.usualValues.count }

    package subscript(index: Int) -> String? {
      var (low, high) = (0, block.storage.valueCount)
      while low < high {
        let middle = (low + high) / 2
        let found = block.storage.index(ofValue: middle)
        if found == index { return block.storage[value: middle] }
        if found < index { low = middle + 1 } else { high = middle }
      }
      return block.shape.usualValues[index]
    }

    /// The index of the `position`th value that is not the usual one, or past the last `Int.max`.
    package func unusualIndex(_ position: Int) -> Int {
      block.storage.index(ofValue: position)
    }
  }
}
