/// The mounted views of one reconciler, and the loop that brings them up to date.
///
/// Nodes, cells and the tree hold each other strongly, which is cheaper than weak references.
/// Unmounting breaks every such cycle.
package final class Tree {
  /// How often one flush may go back to views that changed state again.
  private static let maximumPasses = 100

  let output: any ErasedRenderer
  let bodyRenderer: (any BodyRenderer)?
  let scheduler: any Scheduler
  let cache: RenderCache
  private(set) var root: Block?
  /// The view whose body is being evaluated.
  @exclusivity(unchecked) var reader: ViewNode?
  @exclusivity(unchecked) var nextID = 1
  /// The blocks that own the elements with handlers, by node id.
  @exclusivity(unchecked) var listeners = ListenerTable()
  /// The handlers for events of the page as a whole, which name node 0.
  package var pageHandlers = PageHandlers()
  var latestEventBlock: Block?
  package internal(set) var runningHandlers = 0
  @exclusivity(unchecked) var trace: RenderTrace?
  package var timer: (any WorkTimer)?
  /// Nil until a portal or an outlet is written.
  @exclusivity(unchecked) var portals: Portals?
  /// Nil until a view has a coordinator.
  @exclusivity(unchecked) var observer: Observer?
  /// Nil in a tree whose state is not saved.
  package internal(set) var keeper: (any StateKeeper)?
  /// Says whether an element takes an event. It is nil while every element takes all of them.
  @exclusivity(unchecked) var eventFilter: ((_ event: String, PlacedNode) -> Bool)?
  /// How many tasks and suspended handlers have not ended.
  package internal(set) var runningTasks = 0

  private let report: (any Error) -> Void
  private var reported: Set<String> = []
  private var dirty: [Node] = []
  private(set) var actions: [() -> Void] = []
  @exclusivity(unchecked) private var serial: UInt32 = 0
  private var isStarted = false
  private var isFlushing = false
  private var isFlushScheduled = false

  /// While true, changes pile up until someone calls ``flush()``.
  package var isPaused = false {
    didSet { if hasWork { scheduleFlush() } }
  }

  /// While true, not even ``flush()`` renders anything.
  package var isHeld = false {
    didSet { if !isHeld { flush() } }
  }

  /// Whether nothing waits to be rendered and no handler is running.
  package var isIdle: Bool { !hasWork && runningHandlers == 0 }

  private var hasWork: Bool { !dirty.isEmpty || (isStarted && !actions.isEmpty) }

  init(
    output: any ErasedRenderer, scheduler: any Scheduler, cache: RenderCache,
    report: @escaping (any Error) -> Void
  ) {
    self.output = output
    bodyRenderer = output.bodyRenderer
    self.scheduler = scheduler
    self.cache = cache
    self.report = report
  }

  /// Lets the views settle before the renderer sees them, so that the first mount is one call.
  func mountRoot(
    _ type: Any.Type, environment: EnvironmentValues, content: (inout TreeWriter) -> Void
  ) {
    let scope = EnvironmentScope(inheriting: environment, in: self)
    let block = Block(parent: nil, scope: scope, depth: 0)
    root = block
    isFlushing = true
    block.update(type, content: content)
    settle()
    portals?.arrange()
    place(([block] + blocksAtEnd)[...])
    isFlushing = false
    output.commit()
  }

  func start() {
    isStarted = true
    flush()
  }

  func stop() {
    guard let block = root else { return }
    keeper.take()?.end()
    root = nil
    remove([block])
    // This flushes.
    isHeld = false
    (dirty, actions, pageHandlers, portals, latestEventBlock) = ([], [], PageHandlers(), nil, nil)
  }

  package func flush() {
    guard !isFlushing, !isHeld else { return }
    isFlushing = true
    if let timer, hasWork {
      timer.timeRender(of: { [first = dirty.first] in first?.viewName ?? "the page" }, settle)
    } else {
      settle()
    }
    portals?.arrange()
    isFlushing = false
    output.commit()
    keeper?.noteFlush()
  }

  func nextSerial() -> UInt32 {
    serial &+= 1
    return serial
  }

  func invalidate(_ node: Node) {
    guard node.isMounted, !node.needsRender else { return }
    node.needsRender = true
    dirty.append(node)
    // A unit's rendering is part of its owner's.
    if let unit = node as? UnitNode {
      if !unit.owner.needsRender { trace?.note(.state(unit.type.name), for: unit.owner) }
      invalidate(unit.owner)
    }
    scheduleFlush()
  }

  /// Runs `action` once the tree has started and no view is dirty.
  package func enqueue(_ action: @escaping () -> Void) {
    actions.append(action)
    if isStarted { scheduleFlush() }
  }

  /// Makes sure of a flush, for something that the renderer sends beside the tree's changes.
  package func requestCommit() {
    if isStarted, root != nil { enqueue {} }
  }

  /// Hands `error` to the nearest boundary that is still mounted, or else reports it.
  func fail(_ error: any Error, at node: Node) {
    for ancestor in sequence(first: node, next: \.parent) {
      for case let catcher as ErrorCatcher in (ancestor as? Block)?.effects ?? [] {
        catcher.handle?(error)
        return
      }
    }
    report(error)
  }

  /// Reports an author's slip, once.
  func diagnose(_ diagnostic: Diagnostic) {
    if reported.insert(diagnostic.identity).inserted { report(diagnostic) }
  }

  private func scheduleFlush() {
    guard !isFlushScheduled, !isFlushing, !isPaused else { return }
    isFlushScheduled = true
    scheduler.scheduleConfined { [self] in
      isFlushScheduled = false
      if hasWork, !isPaused { flush() }
    }
  }

  private func settle() {
    var passes = 0
    while hasWork, !isHeld {
      guard passes < Self.maximumPasses else { return breakRenderLoop() }
      passes += 1
      if dirty.isEmpty { runActions() }
      guard !isHeld else { return }
      // Parents come first, and render or unmount their dirty children on the way.
      let nodes = dirty.sorted { ($0.depth, $0.serial) < ($1.depth, $1.serial) }
      dirty = []
      for node in nodes where node.isMounted && node.needsRender { node.render() }
    }
  }

  private func runActions() {
    let ready = actions
    actions = []
    for action in ready { action() }
  }

  private func breakRenderLoop() {
    if isStarted { runActions() }
    diagnose(Diagnostic(.renderLoop, view: dirty.first?.viewName ?? "the page"))
    for node in dirty { node.needsRender = false }
    dirty = []
  }
}
