/// A renderer as the reconciler sees it, with its target type hidden.
///
/// That keeps the reconciler free of generics, so it is compiled and optimised once.
protocol ErasedRenderer {
  var bodyRenderer: (any BodyRenderer)? { get }

  /// Returns an object that holds the new targets, unless those are the ids.
  func mount(_ insertion: Insertion, at position: Position<NodeReference?>) -> AnyObject?
  func update(_ node: NodeReference, with change: NodeChange)
  func move(_ siblings: Siblings<NodeReference>, to position: Position<NodeReference?>)
  func delayOfRemoval(of nodes: () -> [PlacedNode]) -> RemovalDelay?
  func unmount(_ siblings: Siblings<NodeReference>, completion: @escaping () -> Void)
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

  func mount(_ insertion: Insertion, at position: Position<NodeReference?>) -> AnyObject? {
    let targets = renderer.mount(insertion, at: resolve(position))
    precondition(targets.count == insertion.ids.count, "mount must return one target for each id")
    return Batch(firstID: insertion.ids.lowerBound, targets: targets)
  }

  func update(_ node: NodeReference, with change: NodeChange) {
    renderer.update(resolve(node), with: change)
  }

  func move(_ siblings: Siblings<NodeReference>, to position: Position<NodeReference?>) {
    renderer.move(resolve(siblings), to: resolve(position))
  }

  func delayOfRemoval(of nodes: () -> [PlacedNode]) -> RemovalDelay? { nil }

  func unmount(_ siblings: Siblings<NodeReference>, completion: @escaping () -> Void) {
    renderer.unmount(resolve(siblings), completion: completion)
  }

  func commit() {
    renderer.commit()
  }

  private func resolve(_ node: NodeReference) -> Base.Target {
    guard let batch = node.batch as? Batch else { preconditionFailure("the node is not placed") }
    let targets = batch.targets
    return targets[targets.index(targets.startIndex, offsetBy: node.id - batch.firstID)]
  }

  private func resolve(_ siblings: Siblings<NodeReference>) -> Siblings<Base.Target> {
    Siblings(first: resolve(siblings.first), last: resolve(siblings.last))
  }

  private func resolve(_ position: Position<NodeReference?>) -> Position<Base.Target> {
    Position(
      parent: position.parent.map(resolve) ?? renderer.root,
      previous: position.previous.flatMap { $0 }.map(resolve))
  }
}
