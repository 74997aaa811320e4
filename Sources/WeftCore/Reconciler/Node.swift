/// A part of the mounted tree: a ``Block`` of elements and text, or a ``KeyedList`` of blocks.
///
/// A node is *mounted* from its first render until it is removed, and *placed* while the renderer
/// has its elements and text.
class Node {
  let tree: Tree
  /// Kept after unmounting, so that a late error still finds its boundary.
  let parent: Node?
  let scope: EnvironmentScope
  let depth: Int
  /// The order of creation, which makes the order of renders the same in every process.
  let serial: Int
  /// The position among the parent's slots or rows.
  final var index = 0
  /// For a node in a slot: how many ids that slot and those before it took when they were placed.
  final var idsThroughSlot = 0
  /// What the modifiers around this node ask of its outermost elements.
  final var decoration: (any Decoration)?
  final var isMounted = true
  final var needsRender = false

  init(tree: Tree, parent: Node?, scope: EnvironmentScope, depth: Int) {
    self.tree = tree
    self.parent = parent
    self.scope = scope
    self.depth = depth
    serial = tree.cache.nextSerial()
  }

  var children: [Node] { [] }

  /// The node among whose elements this one's appear. Only for a portal is that not its parent.
  var host: Node? { parent }

  /// The first of this node's outermost placed elements and texts.
  var firstNode: NodeReference? { nil }

  /// The last of this node's outermost placed elements and texts.
  var lastNode: NodeReference? { nil }

  /// This node's step in a stable path.
  var label: String { "" }

  /// Brings the node up to date with the content that its parent last gave it.
  func render() {}

  /// The element that directly holds `child`, if this node owns that element.
  func element(around child: Node) -> NodeReference? { nil }

  /// The placed sibling that comes last before `child`, if this node holds one.
  func node(before child: Node) -> NodeReference? { nil }

  /// Gives ids to the elements and texts in document order, and collects the blocks passed.
  func number(collecting placed: inout [Block]) {
    for child in children { child.number(collecting: &placed) }
  }

  /// Forgets the ids and targets, but keeps the state.
  func unplace() {
    for child in children { child.unplace() }
  }

  func collectSubtrees(into subtrees: inout [Subtree]) {
    for child in children { child.collectSubtrees(into: &subtrees) }
  }

  /// Cancels tasks, drops everything held, and collects the `onDisappear` actions.
  func unmount(collecting farewells: inout [() -> Void]) {
    isMounted = false
    for child in children { child.unmount(collecting: &farewells) }
  }

  /// Re-renders every view in here, equal or not.
  func invalidateSubtree() {
    for child in children { child.invalidateSubtree() }
  }
}
