extension Node {
  /// The element that holds this node's content, or nil at the top of the tree.
  final var container: NodeReference? {
    var child = self
    while let parent = child.host {
      if let element = parent.element(around: child) { return element }
      child = parent
    }
    return nil
  }

  /// Where this node's content belongs.
  ///
  /// It is told by what comes before, because renders run forwards: what comes before is up to
  /// date and close by, while a search forwards would cross every row that is still empty.
  final var position: Position<NodeReference?> {
    var child = self
    while let parent = child.host {
      if let previous = parent.node(before: child) {
        return Position(parent: container, previous: previous)
      }
      if let element = parent.element(around: child) {
        return Position(parent: element, previous: nil)
      }
      child = parent
    }
    return Position(parent: nil, previous: nil)
  }
}

extension Siblings<NodeReference> {
  /// The outermost placed nodes of adjacent blocks, or nil if they have none.
  init?(spanning blocks: ArraySlice<Block>) {
    guard let first = blocks.firstResult(of: \.firstNode),
      let last = blocks.reversed().firstResult(of: \.lastNode)
    else { return nil }
    self.init(first: first, last: last)
  }
}
