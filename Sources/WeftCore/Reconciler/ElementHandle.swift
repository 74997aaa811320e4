/// An element that a body has written, which gets its id only when it is placed.
package struct ElementHandle {
  weak var block: Block?
  let index: Int

  /// The element's node id, or nil while it is not on the page.
  package var id: Int? {
    guard let block, block.isPlaced, block.shape.nodes.indices.contains(index) else { return nil }
    return block.nodeID(at: index)
  }

  /// Whether the latest event went to an element of the same body, or of a view in it.
  package var hadLatestEvent: Bool {
    guard let target = block?.tree.latestEventBlock else { return false }
    return sequence(first: target as Node, next: \.parent).contains { $0 === block }
  }
}
