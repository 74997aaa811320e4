/// The elements and text that one body, row or branch writes, as a shared shape and its own values.
///
/// Whatever can come and go (a child view, a list, a condition) sits in one of its slots. So the
/// type of the content fixes the structure, and an update only has to compare values.
class Block: Node {
  private(set) final var shape = Subtree.Shape.empty
  private(set) final var values: [String?] = []
  private(set) final var handlers: [Handler] = []
  final var slots: [Node] = []
  final var effects: [Effect] = []
  /// The renderer's targets for the mount that placed this block.
  final var batch: AnyObject?
  private var firstID = 0

  final var isPlaced: Bool { firstID != 0 }

  final func nodeID(at index: Int) -> Int {
    let slotsBefore = shape.nodes[index].slotsBefore
    return firstID + index + (slotsBefore == 0 ? 0 : slots[slotsBefore - 1].idsThroughSlot)
  }

  /// Takes new content of the given type, then renders the slots that it gave new content to.
  ///
  /// The typed walk has returned by then, so its large stack frames do not add up with depth.
  final func update(_ type: Any.Type, content: (inout TreeWriter) throws -> Void) {
    let wasPlaced = isPlaced
    var writer = TreeWriter(for: self)
    do {
      guard depth <= Reconciler.maximumDepth else { throw DepthLimitError(view: viewName) }
      try observing { try content(&writer) }
      apply(writer.buffer, type: type)
    } catch {
      tree.fail(error, at: self)
      // The old content was made for other state. Its rows and handlers could trap on the new.
      tree.remove([self], by: { $0.discardContent(collecting: &$1) })
    }
    writer.finish()
    for slot in slots where slot.needsRender { slot.render() }
    if wasPlaced, !isPlaced { tree.place([self]) }
  }

  private func apply(_ written: TreeWriter.Buffer, type: Any.Type) {
    let newShape =
      shape.parts == written.parts ? shape : tree.cache.shape(of: type, parts: written.parts)
    if isPlaced, !shape.hasSameNodes(as: newShape) {
      // An element changed its tag, or a body that threw now has content.
      let siblings = Siblings(spanning: [self])
      unplace()
      if let siblings { tree.output.unmount(siblings) {} }
    }
    let isUnchanged = isPlaced && !sendChanges(to: newShape, values: written.values)
    // Copied, so that the block's arrays are of exact size and the buffer stays reusable.
    if !isUnchanged { values = written.values.map { $0 } }
    handlers = written.handlers.map { $0 }
    shape = newShape
  }

  override var children: [Node] { slots }

  override var firstNode: NodeReference? {
    isPlaced ? shape.roots.firstResult { edge(of: $0, \.firstNode) } : nil
  }

  override var lastNode: NodeReference? {
    isPlaced ? shape.roots.reversed().firstResult { edge(of: $0, \.lastNode) } : nil
  }

  override func element(around child: Node) -> NodeReference? {
    shape.slots[child.index].parent.map { NodeReference(self, index: $0) }
  }

  override func node(before child: Node) -> NodeReference? {
    shape.slots[child.index].predecessors.firstResult { edge(of: $0, \.lastNode) }
  }

  private func edge(of item: Subtree.Shape.Item, _ edge: (Node) -> NodeReference?) -> NodeReference?
  {
    switch item {
    case .node(let index): NodeReference(self, index: index)
    case .slot(let index): edge(slots[index])
    }
  }

  override func number(collecting placed: inout [Block]) {
    placed.append(self)
    firstID = tree.nextID
    var numbered = 0
    for (index, slot) in slots.enumerated() {
      let nodesBefore = shape.slots[index].nodesBefore
      tree.nextID += nodesBefore - numbered
      numbered = nodesBefore
      slot.number(collecting: &placed)
      slot.idsThroughSlot = tree.nextID - firstID - numbered
    }
    tree.nextID += shape.nodes.count - numbered
    setListening(self)
  }

  override func unplace() {
    guard isPlaced else { return }
    setListening(nil)
    (firstID, batch) = (0, nil)
    super.unplace()
  }

  private func setListening(_ owner: Block?) {
    for index in shape.listeningNodes { tree.listeners[nodeID(at: index)] = owner }
  }

  override func collectSubtrees(into subtrees: inout [Subtree]) {
    if shape.nodes.isEmpty {
      super.collectSubtrees(into: &subtrees)
    } else {
      subtrees.append(Subtree(block: self))
    }
  }

  override func unmount(collecting farewells: inout [() -> Void]) {
    isMounted = false
    discardContent(collecting: &farewells)
  }

  private func discardContent(collecting farewells: inout [() -> Void]) {
    unplace()
    for slot in slots { slot.unmount(collecting: &farewells) }
    farewells += effects.compactMap { $0.unmount() }
    (shape, values, handlers, slots, effects) = (.empty, [], [], [], [])
  }
}
