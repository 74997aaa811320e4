/// A read-only cursor at an element or a text that the renderer has. It moves among the rendered
/// nodes, whichever views wrote them.
///
/// Its `id` stays valid for good. Read anything else before the node's view renders again.
package struct PlacedNode: Identifiable {
  let block: Block
  /// The position among the elements and texts that the node's block writes.
  package let index: Int
  package let id: Int
  let batch: AnyObject?

  init(_ block: Block, index: Int) {
    self.block = block
    self.index = index
    id = block.nodeID(at: index)
    batch = block.batch
  }

  /// The element's name, or nil for a text.
  package var name: String? { block.shape.nodes[index].name }

  /// The events that the element listens for.
  package var triggers: [Trigger] { block.shape.nodes[index].triggers }

  /// The body, row or branch that wrote the node.
  package var site: ViewSite { ViewSite(block: block) }

  /// A handle that stays valid through later renders.
  package var handle: ElementHandle { ElementHandle(block: block, index: index) }

  package var parent: PlacedNode? {
    block.shape.nodes[index].parent.map { PlacedNode(block, index: $0) } ?? block.container
  }

  /// All nodes below this one, in document order.
  package var descendants: [PlacedNode] {
    var found: [PlacedNode] = []
    block.collectNodes(in: index, into: &found)
    return found
  }

  /// The text of all nodes below this one.
  package var textContent: String {
    descendants.filter { $0.name == nil }
      .compactMap { $0.block.values[$0.block.shape.nodes[$0.index].firstValue] }.joined()
  }

  package func attribute(_ name: String) -> String? {
    let node = block.shape.nodes[index]
    return node.attributes.firstIndex(of: name).flatMap { block.values[node.firstValue + $0] }
  }

  /// Returns whether the two nodes are in different rows of one `ForEach`.
  package func isInAnotherRow(than other: PlacedNode) -> Bool {
    let shared = sequence(first: block as Node, next: \.parent).first(where: other.block.isInside)
    return (shared as? KeyedList)?.kind == .forEach
  }

  /// Returns the nearest element around this node that has the given name.
  package func ancestor(named name: String) -> PlacedNode? {
    var next = parent
    while let element = next, element.name != name { next = element.parent }
    return next
  }
}

extension Tree {
  /// All placed nodes, in document order.
  package var placedNodes: [PlacedNode] {
    var found: [PlacedNode] = []
    root?.collectNodes(into: &found)
    portals?.end.collectNodes(into: &found)
    return found
  }

  /// Returns the element with this id, if it is placed and listens for anything.
  package func listener(_ id: Int) -> PlacedNode? {
    guard let block = listeners[id], let index = block.indexOfListener(id) else { return nil }
    return PlacedNode(block, index: index)
  }
}

extension Node {
  /// The placed elements and texts of this node that are not inside another of them.
  final var outermostNodes: [PlacedNode] {
    guard let block = self as? Block else { return shownChildren.flatMap(\.outermostNodes) }
    guard block.isPlaced else { return [] }
    return block.shape.roots.flatMap { item in
      switch item {
      case .slot(let index): block.slots[index].outermostNodes
      case .node(let index): [PlacedNode(block, index: index)]
      }
    }
  }

  /// The nodes that appear in this one's place. A portal's content appears at its outlet.
  private var shownChildren: [Node] {
    (self as? OutletNode)?.blocks ?? (self is PortalNode ? [] : children)
  }

  /// Collects this node's elements and texts, or in a block only those inside one of its elements.
  fileprivate final func collectNodes(in element: Int? = nil, into found: inout [PlacedNode]) {
    guard let block = self as? Block else {
      for child in shownChildren { child.collectNodes(into: &found) }
      return
    }
    guard block.isPlaced else { return }
    var index = 0
    var slot = 0
    var depth = element == nil ? 1 : 0
    for part in block.shape.parts {
      switch part {
      case .open, .text:
        if depth > 0 { found.append(PlacedNode(block, index: index)) }
        if case .open = part, depth > 0 || index == element { depth += 1 }
        index += 1
      case .slot:
        if depth > 0 { block.slots[slot].collectNodes(into: &found) }
        slot += 1
      case .close where depth > 0:
        depth -= 1
        if depth == 0 { return }
      default: break
      }
    }
  }
}

/// An element that a body has written, and which may be placed later.
package struct ElementHandle {
  weak var block: Block?
  let index: Int

  /// The element, or nil while it is not placed.
  package var node: PlacedNode? {
    guard let block, block.isPlaced, block.shape.nodes.indices.contains(index) else { return nil }
    return PlacedNode(block, index: index)
  }

  package var id: Int? { node?.id }

  /// Whether the latest event went to an element of the same body, or of a view in it.
  package var hadLatestEvent: Bool {
    guard let block else { return false }
    return block.tree.latestEventBlock?.isInside(block) == true
  }
}
