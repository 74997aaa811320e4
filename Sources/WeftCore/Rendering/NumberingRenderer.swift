/// A renderer whose targets are the nodes' ids, so that the reconciler keeps none and looks none up.
package protocol NumberingRenderer: Renderer where Target == Int, Targets == Range<Int> {
  /// Is asked before a run of siblings is unmounted, while its nodes can still be read.
  /// Returns nil if they will be gone at once.
  func delayOfRemoval(of nodes: () -> [PlacedNode]) -> RemovalDelay?
}

/// Takes the completion of an unmount, and calls it when the nodes are gone for good.
package typealias RemovalDelay = (_ completion: @escaping () -> Void) -> Void

struct NumberedOutput: ErasedRenderer {
  let renderer: any NumberingRenderer

  var bodyRenderer: (any BodyRenderer)? { renderer as? any BodyRenderer }

  func mount(_ insertion: Insertion, at position: Position<NodeReference?>) -> AnyObject? {
    _ = renderer.mount(insertion, at: ids(of: position))
    return nil
  }

  func update(_ node: NodeReference, with change: NodeChange) {
    renderer.update(node.id, with: change)
  }

  func move(_ siblings: Siblings<NodeReference>, to position: Position<NodeReference?>) {
    renderer.move(ids(of: siblings), to: ids(of: position))
  }

  func delayOfRemoval(of nodes: () -> [PlacedNode]) -> RemovalDelay? {
    renderer.delayOfRemoval(of: nodes)
  }

  func unmount(_ siblings: Siblings<NodeReference>, completion: @escaping () -> Void) {
    renderer.unmount(ids(of: siblings), completion: completion)
  }

  func commit() {
    renderer.commit()
  }

  private func ids(of siblings: Siblings<NodeReference>) -> Siblings<Int> {
    Siblings(first: siblings.first.id, last: siblings.last.id)
  }

  private func ids(of position: Position<NodeReference?>) -> Position<Int> {
    Position(parent: position.parent?.id ?? renderer.root, previous: position.previous??.id)
  }
}
