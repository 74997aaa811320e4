/// A renderer as the reconciler sees it, with its target type hidden.
///
/// That keeps the reconciler free of generics, so it is compiled and optimised once.
protocol ErasedRenderer {
  var bodyRenderer: (any BodyRenderer)? { get }

  /// Returns an object that holds the new targets, unless those are the ids.
  func mount(_ insertion: Insertion, at position: Position<PlacedNode?>) -> AnyObject?
  func update(_ node: PlacedNode, with change: NodeChange, from old: String?)
  func move(_ siblings: Siblings<PlacedNode>, to position: Position<PlacedNode?>)
  func delayOfRemoval(of nodes: () -> [PlacedNode]) -> RemovalDelay?
  func unmount(_ siblings: Siblings<PlacedNode>, completion: @escaping () -> Void)
  func commit()
}

struct RendererOutput<Base: Renderer>: ErasedRenderer {
  /// One object per mount, not per node: a renderer whose targets are a range stores next to nothing.
  private final class Batch {
    let firstID: Int
    let targets: Base.Targets

    init(firstID: Int, targets: Base.Targets) {
      self.firstID = firstID
      self.targets = targets
    }
  }

  let renderer: Base

  var bodyRenderer: (any BodyRenderer)? { renderer as? any BodyRenderer }

  func mount(_ insertion: Insertion, at position: Position<PlacedNode?>) -> AnyObject? {
    let targets = renderer.mount(insertion, at: resolve(position))
    precondition(targets.count == insertion.ids.count, "mount must return one target for each id")
    return Batch(firstID: insertion.ids.lowerBound, targets: targets)
  }

  func update(_ node: PlacedNode, with change: NodeChange, from old: String?) {
    renderer.update(resolve(node), with: change)
  }

  func move(_ siblings: Siblings<PlacedNode>, to position: Position<PlacedNode?>) {
    renderer.move(resolve(siblings), to: resolve(position))
  }

  func delayOfRemoval(of nodes: () -> [PlacedNode]) -> RemovalDelay? { nil }

  func unmount(_ siblings: Siblings<PlacedNode>, completion: @escaping () -> Void) {
    renderer.unmount(resolve(siblings), completion: completion)
  }

  func commit() {
    renderer.commit()
  }

  private func resolve(_ node: PlacedNode) -> Base.Target {
    guard let batch = node.batch as? Batch else { preconditionFailure("the node is not placed") }
    let targets = batch.targets
    return targets[targets.index(targets.startIndex, offsetBy: node.id - batch.firstID)]
  }

  private func resolve(_ siblings: Siblings<PlacedNode>) -> Siblings<Base.Target> {
    Siblings(first: resolve(siblings.first), last: resolve(siblings.last))
  }

  private func resolve(_ position: Position<PlacedNode?>) -> Position<Base.Target> {
    Position(
      parent: position.parent.map(resolve) ?? renderer.root,
      previous: position.previous.flatMap { $0 }.map(resolve))
  }
}

/// A renderer whose targets are the nodes' ids, so that the reconciler keeps none and looks none up.
package protocol NumberingRenderer: Renderer where Target == Int, Targets == Range<Int> {
  /// Applies a change. `old` is the value that it replaces, if that is known.
  func update(_ node: PlacedNode, with change: NodeChange, from old: String?)

  /// Is asked before a run of siblings is unmounted, while its nodes can still be read.
  /// Returns nil if they will be gone at once.
  func delayOfRemoval(of nodes: () -> [PlacedNode]) -> RemovalDelay?
}

/// Takes the completion of an unmount, and calls it when the nodes are gone for good.
package typealias RemovalDelay = (_ completion: @escaping () -> Void) -> Void

struct NumberedOutput: ErasedRenderer {
  let renderer: any NumberingRenderer

  var bodyRenderer: (any BodyRenderer)? { renderer as? any BodyRenderer }

  func mount(_ insertion: Insertion, at position: Position<PlacedNode?>) -> AnyObject? {
    _ = renderer.mount(insertion, at: ids(of: position))
    return nil
  }

  func update(_ node: PlacedNode, with change: NodeChange, from old: String?) {
    renderer.update(node, with: change, from: old)
  }

  func move(_ siblings: Siblings<PlacedNode>, to position: Position<PlacedNode?>) {
    renderer.move(ids(of: siblings), to: ids(of: position))
  }

  func delayOfRemoval(of nodes: () -> [PlacedNode]) -> RemovalDelay? {
    renderer.delayOfRemoval(of: nodes)
  }

  func unmount(_ siblings: Siblings<PlacedNode>, completion: @escaping () -> Void) {
    renderer.unmount(ids(of: siblings), completion: completion)
  }

  func commit() {
    renderer.commit()
  }

  private func ids(of siblings: Siblings<PlacedNode>) -> Siblings<Int> {
    Siblings(first: siblings.first.id, last: siblings.last.id)
  }

  private func ids(of position: Position<PlacedNode?>) -> Position<Int> {
    Position(parent: position.parent?.id ?? renderer.root, previous: position.previous??.id)
  }
}
