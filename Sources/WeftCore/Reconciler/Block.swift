/// The elements and text that one body, row or branch writes, as a shared shape and its own values.
///
/// Whatever can come and go (a child view, a list, a condition) sits in one of its slots. So the
/// type of the content fixes the structure, and an update only has to compare values.
@usableFromInline
class Block: Node {
  @exclusivity(unchecked) private(set) final var shape: Subtree.Shape
  @exclusivity(unchecked) final var storage = BlockStorage()
  @exclusivity(unchecked) final var slots: [Node] = []
  @exclusivity(unchecked) private var firstID = 0

  override init(parent: Node?, scope: EnvironmentScope, depth: Int) {
    shape = scope.tree.cache.emptyShape
    super.init(parent: parent, scope: scope, depth: depth)
  }

  final var effects: [Effect] {
    get { extras?.effects ?? [] }
    set { (newValue.isEmpty ? extras : ownExtras)?.effects = newValue }
  }

  /// The renderer's targets for the mount that placed this block.
  final var batch: AnyObject? {
    get { extras?.batch }
    set { (newValue == nil ? extras : ownExtras)?.batch = newValue }
  }

  final var isPlaced: Bool { firstID != 0 }
  final var values: Subtree.Values { Subtree.Values(block: self) }

  /// Whether the renderer has any element or text of this block, or of what is in its slots.
  final var isVisible: Bool { isPlaced && (!shape.nodes.isEmpty || firstNode != nil) }

  final func nodeID(at index: Int) -> Int {
    let slotsBefore = shape.nodes[index].slotsBefore
    return firstID + index + (slotsBefore == 0 ? 0 : Int(slots[slotsBefore - 1].idsThroughSlot))
  }

  /// Takes new content of the given type, then renders the slots that it gave new content to.
  ///
  /// The typed walk has returned by then, so its large stack frames do not add up with depth.
  final func update(_ type: Any.Type, content: (inout TreeWriter) throws -> Void) {
    let wasPlaced = isPlaced
    var writer = TreeWriter(
      for: self, expecting: shape.parts.isEmpty ? tree.cache.likelyShape(of: type) : shape)
    do {
      guard depth <= Reconciler.maximumDepth else { throw DepthLimitError(view: viewName) }
      try observing { try content(&writer) }
      apply(&writer, type: type)
    } catch {
      tree.fail(error, at: self)
      // The old content was made for other state. Its rows and handlers could trap on the new.
      tree.remove([self], by: { $0.discardContent(collecting: &$1) })
    }
    tree.cache.recycle(&writer.values.own)
    for slot in slots where slot.needsRender { slot.render() }
    if wasPlaced, !isPlaced { tree.place([self]) }
  }

  private func apply(_ writer: inout TreeWriter, type: Any.Type) {
    let newShape = writer.finish(type)
    if isPlaced, !shape.hasSameNodes(as: newShape) {
      // An element changed its tag, or a body that threw now has content.
      let siblings = Siblings(spanning: [self])
      unplace()
      if let siblings { tree.output.unmount(siblings) {} }
    }
    if isPlaced, shape === newShape {
      // The same shape has as many actions, and the writer has replaced them in place.
      guard sendChanges(toOwnValues: writer.values.own) else { return }
    } else if isPlaced {
      sendChanges(to: newShape, values: writer.values.all)
    }
    let kept = min(writer.actionCount, storage.actionCount)
    let newStorage = BlockStorage(
      values: &writer.values.own, keeping: kept, of: storage, adding: &writer.addedActions)
    storage = newStorage
    guard shape !== newShape else { return }
    if isPlaced { tree.listeners.remove(self) }
    shape = newShape
    if isPlaced { tree.listeners.add(self) }
  }

  override var children: [Node] { slots }

  override var firstNode: PlacedNode? {
    isPlaced ? shape.roots.firstResult { edge(of: $0, \.firstNode) } : nil
  }

  override var lastNode: PlacedNode? {
    isPlaced ? shape.roots.reversed().firstResult { edge(of: $0, \.lastNode) } : nil
  }

  override func element(around child: Node) -> PlacedNode? {
    shape.slots[child.index].parent.map { PlacedNode(self, index: $0) }
  }

  override func node(before child: Node) -> PlacedNode? {
    shape.slots[child.index].predecessors.firstResult { edge(of: $0, \.lastNode) }
  }

  private func edge(of item: Subtree.Shape.Item, _ edge: (Node) -> PlacedNode?) -> PlacedNode? {
    switch item {
    case .node(let index): PlacedNode(self, index: index)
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
      slot.idsThroughSlot = Int32(tree.nextID - firstID - numbered)
    }
    tree.nextID += shape.nodes.count - numbered
    tree.listeners.add(self)
  }

  override func unplace() {
    guard isPlaced else { return }
    tree.listeners.remove(self)
    firstID = 0
    batch = nil
    super.unplace()
  }

  override func collectSubtrees(into subtrees: inout [Subtree]) {
    if shape.nodes.isEmpty {
      super.collectSubtrees(into: &subtrees)
    } else {
      subtrees.append(Subtree(block: self))
    }
  }

  override func unmount(collecting disappearActions: inout [() -> Void]) {
    isMounted = false
    discardContent(collecting: &disappearActions)
  }

  private func discardContent(collecting disappearActions: inout [() -> Void]) {
    unplace()
    for slot in slots { slot.unmount(collecting: &disappearActions) }
    for effect in effects {
      if let disappearAction = effect.unmount() { disappearActions.append(disappearAction) }
    }
    shape = tree.cache.emptyShape
    slots = []
    effects = []
    storage = BlockStorage()
  }
}

extension Block {
  /// Tells the renderer of each value that differs in new content of the same shape, and returns
  /// whether any does. Only those that are not the usual ones, before or after, can.
  private func sendChanges(toOwnValues new: [Subtree.OwnValue]) -> Bool {
    var nextOld = 0
    var nextNew = 0
    var isChanged = false
    while nextOld < storage.valueCount || nextNew < new.count {
      let oldIndex = storage.index(ofValue: nextOld)
      let newIndex = nextNew < new.count ? new[nextNew].index : .max
      let index = min(oldIndex, newIndex)
      let before = oldIndex == index ? storage[value: nextOld] : shape.usualValues[index]
      let after = newIndex == index ? new[nextNew].value : shape.usualValues[index]
      if oldIndex == index { nextOld += 1 }
      if newIndex == index { nextNew += 1 }
      if Subtree.isSameValue(before, after) { continue }

      let (node, attribute) = shape.valuePlaces[index]
      let change = attribute.map { NodeChange.attribute(name: $0, value: after) }
      tree.update(PlacedNode(self, index: node), with: change ?? .text(after ?? ""), from: before)
      isChanged = true
    }
    return isChanged
  }

  /// Tells the renderer how the placed nodes differ from new content with the same nodes, but
  /// other attributes or triggers.
  private func sendChanges(to newShape: Subtree.Shape, values newValues: [String?]) {
    for (index, (old, new)) in zip(shape.nodes, newShape.nodes).enumerated() {
      func send(_ change: NodeChange) {
        tree.update(PlacedNode(self, index: index), with: change)
      }

      guard new.name != nil else {
        let text = newValues[new.firstValue]
        if !Subtree.isSameValue(values[old.firstValue], text) { send(.text(text ?? "")) }
        continue
      }
      for (offset, name) in old.attributes.enumerated()
      where values[old.firstValue + offset] != nil && !new.attributes.contains(name) {
        send(.attribute(name: name, value: nil))
      }
      for (offset, name) in new.attributes.enumerated() {
        let before = old.attributes.firstIndex(of: name).flatMap { values[old.firstValue + $0] }
        let value = newValues[new.firstValue + offset]
        if !Subtree.isSameValue(before, value) { send(.attribute(name: name, value: value)) }
      }
      if old.triggers != new.triggers { send(.triggers(new.triggers)) }
    }
  }
}

extension Subtree {
  /// `==` alone would take "é" and "e" with a combining accent for the same text.
  @inlinable @inline(__always)
  package static func isSameValue(_ first: String?, _ second: String?) -> Bool {
    guard let first, let second else { return first == nil && second == nil }
    return first.utf8.count == second.utf8.count && first == second
  }
}

/// Thrown in place of content that nests deeper than ``Reconciler/maximumDepth``.
struct DepthLimitError: Error, CustomStringConvertible {
  let view: String

  var description: String {
    "\(view) is nested more than \(Reconciler.maximumDepth) views and elements deep. "
      + "End its recursion sooner, or show the deeper levels on demand."
  }
}
