/// A place where the content of portals appears. With no parent, it is the end of the tree.
final class OutletNode: Node {
  fileprivate(set) var name: String?
  private var portals: [PortalNode] = []

  var blocks: [Block] { portals.compactMap(\.block) }

  override var label: String { "PortalOutlet" }
  override var firstNode: PlacedNode? { portals.firstResult { $0.block?.firstNode } }
  override var lastNode: PlacedNode? { portals.reversed().firstResult { $0.block?.lastNode } }

  override func node(before child: Node) -> PlacedNode? {
    let rank = unsafeDowncast(child, to: PortalNode.self).rank
    return portals[..<rank].reversed().firstResult { $0.block?.lastNode }
      ?? (parent == nil ? tree.root?.lastNode : nil)
  }

  override func number(collecting placed: inout [Block]) {
    for block in blocks { block.number(collecting: &placed) }
  }

  override func unplace() {
    for block in blocks { block.unplace() }
  }

  override func collectSubtrees(into subtrees: inout [Subtree]) {
    for block in blocks { block.collectSubtrees(into: &subtrees) }
  }

  override func unmount(collecting disappearActions: inout [() -> Void]) {
    isMounted = false
    tree.portals?.remove(self)
    for portal in portals { portal.outlet = nil }
    portals = []
  }

  /// Takes a portal's nodes away. Its state stays, for another outlet to show.
  func remove(_ portal: PortalNode) {
    portals.removeAll { $0 === portal }
    for (rank, portal) in portals.enumerated() { portal.rank = rank }
    portal.outlet = nil
    guard let block = portal.block else { return }
    let siblings = Siblings(spanning: [block])
    block.unplace()
    if let siblings { tree.output.unmount(siblings) {} }
  }

  /// Shows `wanted` in order. Each is here already, or in no outlet.
  func show(_ wanted: [PortalNode]) {
    let visible = wanted.filter { $0.block?.firstNode != nil }
    let staying = longestIncreasingSubsequence(of: visible.map(\.rank))
    portals = wanted
    for (rank, portal) in wanted.enumerated() {
      portal.outlet = self
      portal.rank = rank
    }
    for (portal, stays) in zip(visible, staying) where !stays {
      if let block = portal.block, let siblings = Siblings(spanning: [block]) {
        tree.output.move(siblings, to: block.position)
      }
    }
    guard (parent as? Block ?? tree.root)?.isPlaced == true else { return }
    for run in blocks.split(whereSeparator: \.isPlaced) { tree.place(run) }
  }
}

extension TreeWriter {
  /// Adds a slot that shows the portals which ask for it by name.
  package mutating func outlet(named name: String) {
    let outlet = slot { OutletNode(parent: $0, scope: $1, depth: $2) }
    guard outlet.name != name else { return }
    outlet.name = name
    block.tree.registerPortals().add(outlet)
  }
}
