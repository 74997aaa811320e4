/// Finds the block that owns a listening element, by the element's id.
///
/// It has one entry for each placed block with listeners, sorted by the id of the block's first
/// node. Ids only grow, so entries join at or near the end.
struct ListenerTable {
  /// A block that has left leaves a gap, until half of the entries are gaps.
  private var entries: [(id: Int, block: Block?)] = []
  private var gapCount = 0

  var isEmpty: Bool { entries.count == gapCount }

  /// The ids of all listening elements.
  var ids: [Int] {
    entries.compactMap(\.block).flatMap { $0.shape.listeningNodes.map($0.nodeID) }
  }

  subscript(id: Int) -> Block? {
    // Ids go in document order, so the nearest entry is the owner's or that of a block inside it.
    var next: Node? = entries[..<count(through: id)].last { $0.block != nil }?.block
    while let node = next {
      if let block = node as? Block, block.isPlaced, block.indexOfListener(id) != nil {
        return block
      }
      next = node.host
    }
    return nil
  }

  /// Enters a placed block, if it has listeners.
  mutating func add(_ block: Block) {
    guard !block.shape.listeningNodes.isEmpty else { return }
    let id = block.nodeID(at: 0)
    let index = count(through: id)
    if index > 0, entries[index - 1].id == id {
      entries[index - 1].block = block
      gapCount -= 1
    } else {
      entries.insert((id, block), at: index)
    }
  }

  /// Undoes ``add(_:)``, while the block still has the same shape and ids.
  mutating func remove(_ block: Block) {
    guard !block.shape.listeningNodes.isEmpty else { return }
    entries[count(through: block.nodeID(at: 0)) - 1].block = nil
    gapCount += 1
    if gapCount * 2 > entries.count {
      entries = entries.filter { $0.block != nil }
      gapCount = 0
    }
  }

  private func count(through id: Int) -> Int {
    var low = 0
    var high = entries.count
    while low < high {
      let middle = (low + high) / 2
      if entries[middle].id <= id { low = middle + 1 } else { high = middle }
    }
    return low
  }
}
