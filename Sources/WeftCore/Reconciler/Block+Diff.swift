extension Block {
  /// Tells the renderer of each value that differs in new content of the same shape, and returns
  /// whether any does. Only those that are not the usual ones, before or after, can.
  final func sendChanges(toOwnValues new: [Subtree.OwnValue]) -> Bool {
    var (nextOld, nextNew, isChanged) = (0, 0, false)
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
      tree.output.update(NodeReference(self, index: node), with: change ?? .text(after ?? ""))
      isChanged = true
    }
    return isChanged
  }

  /// Tells the renderer how the placed nodes differ from new content with the same nodes, but
  /// other attributes or triggers.
  final func sendChanges(to newShape: Subtree.Shape, values newValues: [String?]) {
    for (index, (old, new)) in zip(shape.nodes, newShape.nodes).enumerated() {
      func send(_ change: NodeChange) {
        tree.output.update(NodeReference(self, index: index), with: change)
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
