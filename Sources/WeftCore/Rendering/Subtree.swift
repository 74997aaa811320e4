/// One instance of a ``Subtree/Shape``: a view's body, a list's row or a condition's branch.
public struct Subtree {
  let block: Block

  /// The structure, which instances of the same source code share.
  public var shape: Shape { block.shape }

  /// A value for each `attribute` and `text` part of the shape. An absent attribute is nil.
  public var values: [String?] { Array(block.values) }

  /// The values, read where they are stored instead of copied into an array.
  package var storedValues: Values { block.values }

  /// The number of `slot` parts in the shape.
  public var slotCount: Int { block.slots.count }

  /// The content of the shape's `index`th `slot` part.
  public func content(ofSlot index: Int) -> [Subtree] {
    var content: [Subtree] = []
    block.slots[index].collectSubtrees(into: &content)
    return content
  }

  /// Returns the subtree's own element or text with this position among those. It must be placed.
  package func node(at index: Int) -> PlacedNode { PlacedNode(block, index: index) }

  /// The ids of the subtree's own elements with one of these names. It has none unless it is placed.
  package func ids(ofElementsNamed names: [String]) -> [Int] {
    guard block.isPlaced else { return [] }
    let nodes = shape.nodes
    return nodes.indices.filter { nodes[$0].name.map(names.contains) == true }.map {
      block.nodeID(at: $0)
    }
  }

  /// Reports a mistake of the view that wrote this subtree.
  package func diagnose(_ kind: Diagnostic.Kind) {
    block.tree.diagnose(Diagnostic(kind, view: block.viewName))
  }

  /// The names of the elements around this subtree, outermost first.
  package var ancestorNames: [String] {
    sequence(first: block.container, next: { $0?.parent }).compactMap { $0?.name }.reversed()
  }
}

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
      var low = 0
      var high = block.storage.valueCount
      while low < high {
        let middle = (low + high) / 2
        let found = block.storage.index(ofValue: middle)
        if found == index { return block.storage[value: middle] }
        if found < index { low = middle + 1 } else { high = middle }
      }
      return block.shape.usualValues[index]
    }

    /// Returns the index of the `position`th value that is not the usual one, or `Int.max` past the
    /// last.
    package func unusualIndex(_ position: Int) -> Int {
      block.storage.index(ofValue: position)
    }
  }
}
