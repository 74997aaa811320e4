/// A renderer that records its calls, for testing how views reconcile.
///
/// ```swift
/// let (renderer, scheduler) = (TestRenderer(), TestScheduler())
/// let reconciler = scheduler.run {
///   Reconciler(Counter(), renderer: renderer, scheduler: scheduler) { Issue.record($0) }
/// }
/// _ = renderer.takeCalls()
/// scheduler.run { reconciler.send("click", to: 1) }
/// #expect(renderer.takeCalls() == [.update(2, .text("1"))])
/// ```
public final class TestRenderer: Renderer {
  /// One call from the reconciler. Nodes go by their ids, and the root is 0.
  @nonexhaustive
  public enum Call: Equatable, Sendable {
    /// New nodes, given as markup, with these ids in document order.
    case mount(String, ids: Range<Int>, in: Int, after: Int?)
    /// A change to a node.
    case update(Int, NodeChange)
    /// These siblings moved.
    case move([Int], after: Int?)
    /// These siblings were unmounted.
    case unmount([Int])
  }

  /// The root's id.
  public let root = 0
  /// While true, unmounts do not complete until ``completeUnmounts()``.
  public var defersUnmounts = false

  private let page = HTMLRenderer(isLive: false)
  private var nodes: [Int: HTMLNode]
  private var ids: [ObjectIdentifier: Int] = [:]
  private var calls: [Call] = []
  private var completions: [() -> Void] = []

  /// Creates a renderer with nothing mounted.
  public init() {
    nodes = [0: page.root]
  }

  /// The markup of all that is mounted.
  public var html: String { page.root.innerHTML() }

  /// The calls since this was last asked.
  public func takeCalls() -> [Call] {
    defer { calls = [] }
    return calls
  }

  /// Completes the deferred unmounts. Call it on the scheduler.
  public func completeUnmounts() {
    let ready = completions
    completions = []
    for completion in ready { completion() }
  }

  /// Records the mount and builds its nodes.
  public func mount(_ insertion: Insertion, at position: Position<Int>) -> Range<Int> {
    let place = resolve(position)
    let added = page.mount(insertion, at: place)
    for (id, node) in zip(insertion.ids, added) {
      nodes[id] = node
      ids[ObjectIdentifier(node)] = id
    }
    let markup = added.filter { $0.parent === place.parent }.map { $0.outerHTML() }.joined()
    calls.append(.mount(markup, ids: insertion.ids, in: position.parent, after: position.previous))
    return insertion.ids
  }

  /// Records the change and applies it.
  public func update(_ target: Int, with change: NodeChange) {
    calls.append(.update(target, change))
    page.update(node(target), with: change)
  }

  /// Records the move and applies it.
  public func move(_ siblings: Siblings<Int>, to position: Position<Int>) {
    let place = resolve(position)
    let moved = takeOut(siblings)
    calls.append(.move(moved, after: position.previous))
    place.parent.insert(moved.map(node), after: place.previous)
  }

  /// Records the unmount and removes the nodes.
  public func unmount(_ siblings: Siblings<Int>, completion: @escaping () -> Void) {
    calls.append(.unmount(takeOut(siblings)))
    if defersUnmounts { completions.append(completion) } else { completion() }
  }

  private func takeOut(_ siblings: Siblings<Int>) -> [Int] {
    let run = node(siblings.first).siblings(through: node(siblings.last)) ?? []
    for node in run { node.remove() }
    return run.compactMap { ids[ObjectIdentifier($0)] }
  }

  private func resolve(_ position: Position<Int>) -> Position<HTMLNode> {
    Position(parent: node(position.parent), previous: position.previous.map(node))
  }

  private func node(_ id: Int) -> HTMLNode {
    guard let node = nodes[id] else { preconditionFailure("node \(id) was never mounted") }
    return node
  }
}
