/// A placed element or text, as a browser sees it: among the page's nodes, whatever view wrote them.
struct PageNode {
  let reference: NodeReference

  init(_ reference: NodeReference) {
    self.reference = reference
  }

  var id: Int { reference.id }
  /// Nil for a text.
  var name: String? { reference.name }
  var parent: PageNode? { reference.parent.map(PageNode.init) }
  /// This node and those around it, innermost first.
  var lineage: some Sequence<PageNode> { sequence(first: self, next: \.parent) }

  subscript(attribute: String) -> String? {
    let node = reference.block.shape.nodes[reference.index]
    return node.attributes.firstIndex(of: attribute)
      .flatMap { reference.block.values[node.firstValue + $0] }
  }

  func has(_ attribute: String) -> Bool { self[attribute] != nil }

  /// All nodes below this one, in document order.
  var descendants: [PageNode] {
    var found: [PageNode] = []
    reference.block.collectNodes(in: reference.index, into: &found)
    return found
  }

  /// All nodes of the page, but for those of portals to its end.
  var page: [PageNode] {
    var found: [PageNode] = []
    reference.block.tree.root?.collectNodes(into: &found)
    return found
  }

  var textContent: String {
    descendants.filter { $0.name == nil }.compactMap { text in
      let block = text.reference.block
      return block.values[block.shape.nodes[text.reference.index].firstValue]
    }.joined()
  }
}

extension Node {
  /// Collects this node's elements and texts, or in a block only those inside one of its elements.
  fileprivate func collectNodes(in element: Int? = nil, into found: inout [PageNode]) {
    guard let block = self as? Block else {
      let content: [Node] = (self as? OutletNode)?.blocks ?? (self is PortalNode ? [] : children)
      for child in content { child.collectNodes(into: &found) }
      return
    }
    guard block.isPlaced else { return }
    var (index, slot) = (0, 0)
    var depth = element == nil ? 1 : 0
    for part in block.shape.parts {
      switch part {
      case .open, .text:
        if depth > 0 { found.append(PageNode(NodeReference(block, index: index))) }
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
