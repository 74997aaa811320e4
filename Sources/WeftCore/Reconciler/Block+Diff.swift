extension Block {
  /// Tells the renderer how the placed nodes differ from new content with the same nodes.
  /// Returns whether the values have to be replaced.
  final func sendChanges(to newShape: Subtree.Shape, values newValues: [String?]) -> Bool {
    if shape === newShape, values.elementsEqual(newValues, by: Subtree.isSameValue) { return false }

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
      if old.triggers != new.triggers {
        tree.listeners[nodeID(at: index)] = new.triggers.isEmpty ? nil : self
        send(.triggers(new.triggers))
      }
    }
    return true
  }
}

extension Subtree {
  /// `==` alone would take "é" and "e" with a combining accent for the same text.
  package static func isSameValue(_ first: String?, _ second: String?) -> Bool {
    first == second && first?.utf8.count == second?.utf8.count
  }
}
