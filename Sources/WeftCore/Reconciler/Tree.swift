/// The mounted views of one reconciler, and the loop that brings them up to date.
///
/// Nodes, cells and the tree hold each other strongly, which is cheaper than weak references.
/// Unmounting breaks every such cycle.
package final class Tree {
  /// How often one flush may go back to views that changed state again.
  private static let maximumPasses = 100

  let output: any ErasedRenderer
  let bodyRenderer: (any BodyRenderer)?
  package let scheduler: any Scheduler
  package let owner: (any WorkOwner)?
  @exclusivity(unchecked) package var cache: RenderCache
  private(set) var root: Block?
  private var rootReader: RootReader?
  /// The view whose body is being evaluated.
  @exclusivity(unchecked) var reader: ViewNode?
  /// The node that the running render began at.
  @exclusivity(unchecked) private(set) var startedRender: Node?
  @exclusivity(unchecked) var nextID = 1
  /// The blocks that own the elements with handlers, by node id.
  @exclusivity(unchecked) var listeners = ListenerTable()
  /// The handlers for events of the page as a whole, which name node 0.
  package var pageHandlers = PageHandlers()
  /// The block whose element had the latest event.
  private(set) var latestEventBlock: Block?
  private(set) var latestEventElement: Int?
  package private(set) var latestEvent = ""
  /// The async handlers that have not ended.
  package private(set) var runningHandlers: [(serial: UInt32, activity: Activity)] = []
  @exclusivity(unchecked) var trace: RenderTrace?
  package var timer: (any WorkTimer)?
  /// It is nil until a portal or an outlet is written.
  @exclusivity(unchecked) var portals: Portals?
  /// It is nil until a view holds an observable object.
  @exclusivity(unchecked) var observer: Observer?
  /// It is nil in a tree whose state is not saved.
  package internal(set) var keeper: (any StateKeeper)?
  /// The views whose first render the keeper has put off until the next pass.
  var waitingViews: Set<MountedView> = []
  /// Says whether an element takes an event. It is nil while every element takes all of them.
  @exclusivity(unchecked) fileprivate var eventFilter: ((_ event: String, PlacedNode) -> Bool)?
  /// Each element asks this, and a test of the filter itself would copy it.
  @exclusivity(unchecked) fileprivate var filtersEvents = false
  /// How many tasks and suspended handlers have not ended.
  package private(set) var runningTasks = 0

  /// The nodes that something other than an event or its handlers has changed, or whose children it
  /// has. It is nil unless such a change is due or has been rendered, and is for the renderer to take.
  @exclusivity(unchecked) package var changesByOthers: [Int]?

  @exclusivity(unchecked) var repeatedChanges = RepeatedChanges()

  private let report: (any Error) -> Void
  private var isInHandler = false
  private var reported: Set<String> = []
  private var dirty: [Node] = []
  private var actions: [() -> Void] = []
  @exclusivity(unchecked) private var serial: UInt32 = 0
  package private(set) var isStarted = false
  package private(set) var isFlushing = false
  private var isFlushScheduled = false

  /// While this is true, changes pile up until someone calls ``flush()``.
  package var isPaused = false {
    didSet { if hasWork { scheduleFlush() } }
  }

  /// While this is true, not even ``flush()`` renders anything.
  package var isHeld = false {
    didSet { if !isHeld { flush() } }
  }

  /// Whether nothing waits to be rendered and no handler is running.
  package var isIdle: Bool { !hasWork && runningHandlers.isEmpty }

  private var hasWork: Bool { !dirty.isEmpty || (isStarted && !actions.isEmpty) }

  init(
    output: any ErasedRenderer, scheduler: any Scheduler, cache: RenderCache,
    report: @escaping (any Error) -> Void
  ) {
    self.output = output
    bodyRenderer = output.bodyRenderer
    self.scheduler = scheduler
    owner = scheduler.owner
    self.cache = owner?.cache ?? cache
    self.report = report
    owner?.tree = self
  }

  /// Whether the caller is on the tree's thread, and may use it.
  var isCurrent: Bool { scheduler.isCurrent }

  /// The render that is under way, if one is.
  package var currentRender: Activity? { reader.map(Activity.init(rendering:)) }

  /// The id of the latest node to be placed.
  package var lastID: Int { nextID - 1 }

  /// Roughly the memory that the tree takes, apart from the app's own values.
  package var estimatedByteCount: Int { nextID * 256 }

  /// Runs `work` under a name that a trap, a stall or a slow run can be reported by.
  private func perform(_ activity: Activity, _ work: () -> Void) {
    owner?.begin(activity)
    if let timer { timer.time(activity, work) } else { work() }
  }

  /// Lets the views settle before the renderer sees them, so that the first mount is one call.
  func mountRoot(_ view: some View, environment: EnvironmentValues) {
    let scope = EnvironmentScope(inheriting: environment, in: self)
    let block = Block(parent: nil, scope: scope, depth: 0)
    root = block
    isFlushing = true
    writeRoot(view)
    settle()
    portals?.arrange()
    place(([block] + blocksAtEnd)[...])
    isFlushing = false
    output.commit()
  }

  private func writeRoot(_ view: some View) {
    guard let root else { return }
    rootReader.take()?.end()
    let reader = RootReader(of: view, in: root)
    reader.render()
    if reader.hasRead { rootReader = reader } else { reader.end() }
  }

  /// Gives the root new props. `view` must write the same nodes and slots as the mounted one. Do not call
  /// this during a flush.
  package func updateRoot(_ view: some View) {
    writeRoot(view)
    requestCommit()
  }

  /// Unmounts everything, and mounts `view` in its place. Do not call this during a flush.
  package func replaceRoot(_ view: some View, environment: EnvironmentValues) {
    guard let old = root else { return }
    let catchers = old.effects.filter { $0 is ErrorCatcher }
    remove([old])
    // Handlers of the old page run to their end, and may yet throw.
    old.effects = catchers
    mountRoot(view, environment: environment)
  }

  func start() {
    isStarted = true
    flush()
  }

  func stop() {
    guard let block = root else { return }
    keeper.take()?.end()
    root = nil
    rootReader.take()?.end()
    remove([block])
    // This flushes.
    isHeld = false
    dirty = []
    waitingViews = []
    actions = []
    pageHandlers = PageHandlers()
    portals = nil
    latestEventBlock = nil
    owner?.tree = nil
  }

  package func flush() {
    guard !isFlushing, !isHeld else { return }
    isFlushing = true
    repeatedChanges = RepeatedChanges()
    if hasWork { perform(Activity(rendering: dirty.first), settle) }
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
    if !isInHandler, !isFlushing, changesByOthers == nil { changesByOthers = [] }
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

  /// Has a view rendered if a part of state that it has read turns out to have changed.
  func suspect(_ node: ViewNode) {
    if !isInHandler, !isFlushing, changesByOthers == nil { changesByOthers = [] }
    guard let extras = node.extras, !extras.isSuspect, !extras.partReads.isEmpty else { return }
    extras.isSuspect = true
    dirty.append(node)
    scheduleFlush()
  }

  /// Reads the parts again at the view's turn. Its parent may have removed it by then, along with the
  /// element that its binding leads to.
  private func clearSuspicion(of node: ViewNode) {
    node.extras?.isSuspect = false
    guard node.isMounted, !node.needsRender, let source = node.sourceOfChangedPart() else { return }
    trace?.note(source.cause, for: node)
    node.needsRender = true
  }

  /// Renders the views around `node` that were skipped with older props than their latest, so that
  /// the closures in it are the latest.
  func refreshClosures(around node: Node?) {
    while !isFlushing, !isHeld, node?.isMounted == true {
      var outermost: Node?
      var next = node
      while let candidate = next {
        if candidate.extras?.skippedView != nil { outermost = candidate }
        next = candidate.parent
      }
      guard let outermost else { return }
      asHandler { invalidate(outermost) }
      flush()
    }
  }

  package func refreshClosures(of id: Int) {
    refreshClosures(around: listeners[id])
  }

  /// Runs `work` so that what it changes counts as the doing of an event.
  package func asHandler<Result, Failure>(_ work: () throws(Failure) -> Result) throws(Failure)
    -> Result
  {
    let outer = exchange(&isInHandler, with: true)
    defer { isInHandler = outer }
    return try work()
  }

  func update(_ node: PlacedNode, with change: NodeChange, from old: String? = nil) {
    changesByOthers?.append(node.id)
    output.update(node, with: change, from: old)
  }

  /// Notes that nodes come, move or go in the element that holds `node`.
  func noteChange(around node: Node?) {
    guard changesByOthers != nil else { return }
    let container = node?.container?.id ?? 0
    changesByOthers?.append(container)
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

  /// Reports an error that a view shows in its own way.
  package func report(shown error: any Error) {
    report(ShownError(cause: error))
  }

  /// Reports an author's mistake, once.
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
      for node in nodes {
        if node.extras?.isSuspect == true {
          clearSuspicion(of: unsafeDowncast(node, to: ViewNode.self))
        }
        guard node.isMounted, node.needsRender else { continue }
        startedRender = node
        node.render()
      }
      startedRender = nil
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
    for node in dirty {
      node.needsRender = false
      node.extras?.isSuspect = false
    }
    dirty = []
  }

  /// Whether anything could change a tree that has not started: a listener, a task or an action
  /// that waits for the start, or an observed object, which others may hold too.
  package var canChange: Bool { !listeners.isEmpty || !actions.isEmpty || observer != nil }

  // MARK: Events

  /// Runs a node's handlers for an event, and returns how many of them went on as tasks.
  ///
  /// `onEnd` is called as each of those ends. They are never cancelled: work that a visitor asked
  /// for finishes even if its view or its tab goes away.
  package func dispatch(
    _ event: String, values: [String], to id: Int, onEnd: @escaping () -> Void
  ) throws(MalformedEvent) -> Int {
    keeper?.noteEvent(isVisitors: id != 0)
    guard let block = id == 0 ? root : listeners[id] else { return 0 }
    let handlers =
      id == 0 ? pageHandlers[event].map { [$0] } ?? [] : block.handlers(for: event, on: id)
    latestEventBlock = block
    latestEventElement = id
    latestEvent = event
    owner?.begin(Activity(event: event, at: block))
    var started = 0
    for handler in handlers where block.isMounted {
      do {
        guard let rest = try asHandler({ try handler(values) }) else { continue }
        started += 1
        startHandler(at: block, for: event, rest, then: onEnd)
      } catch let error as MalformedEvent {
        throw error
      } catch {
        fail(error, at: block)
      }
    }
    return started
  }

  /// Names the handlers that the listening node `id` has for an event.
  package func activity(of event: String, on id: Int) -> Activity {
    Activity(event: event, at: listeners[id])
  }

  /// Returns false if the element takes no such event, as a disabled one takes no click.
  package func allows(_ event: String, on element: PlacedNode) -> Bool {
    eventFilter?(event, element) ?? true
  }

  // MARK: Tasks

  /// Starts a task that belongs to the page as a whole, unless the page has closed.
  package func startTask(_ action: @escaping () async throws -> Void) -> Task<Void, Never>? {
    root.map { startTask(at: $0, action) }
  }

  /// Starts work that belongs to no view, and so outlasts a change of root.
  package func startPageTask(_ work: @escaping () async -> Void) -> Task<Void, Never> {
    SchedulerExecutor(scheduler).start(work)
  }

  /// Runs `action` after a delay, on the tree's thread, unless the task is cancelled first.
  package func startTimer(
    for delay: Duration, on clock: EnvironmentClock, _ action: @escaping () -> Void
  ) -> Task<Void, Never> {
    startPageTask {
      if (try? await clock.sleep(for: delay)) != nil { action() }
    }
  }

  /// Starts a task that counts as a running handler until it ends, which a drain waits for.
  @discardableResult
  func startHandler(
    at block: Block, for event: String? = nil, _ action: @escaping () async throws -> Void,
    then end: (() -> Void)? = nil
  ) -> Task<Void, Never> {
    let serial = nextSerial()
    runningHandlers.append((serial, Activity(event: event, at: block)))
    return startTask(at: block, for: event, followedBy: keeper?.followHandler(), action) { [self] in
      runningHandlers.removeAll { $0.serial == serial }
      if runningHandlers.isEmpty { runningHandlers = [] }
      end?()
    }
  }

  func startTask(
    at block: Block, for event: String? = nil, followedBy work: (any FollowedWork)? = nil,
    _ action: @escaping () async throws -> Void, then end: (() -> Void)? = nil
  ) -> Task<Void, Never> {
    let activity = Activity(event: event, at: block)
    let executor = SchedulerExecutor(scheduler) { [self] job in
      func run() { perform(activity) { if let work { work.run(job) } else { job() } } }
      if event == nil { run() } else { asHandler(run) }
    }
    let views = block.enclosingViews
    for view in views { view.hold() }
    runningTasks += 1
    return executor.start { [self] in
      defer {
        runningTasks -= 1
        for view in views { view.release() }
      }
      do {
        try await action()
      } catch is CancellationError where Task.isCancelled {
        // This is how a task is meant to end when its view goes.
      } catch {
        fail(error, at: block)
      }
      work?.end()
      end?()
    }
  }
}

/// An error that its view has told the visitor of, so that only the author has yet to hear of it.
package struct ShownError: Error, CustomStringConvertible {
  package let cause: any Error

  package var description: String { "\(cause)" }
}

extension TreeWriter {
  /// Whether ``filterEvents(with:)`` has been called in this tree.
  package var filtersEvents: Bool { tree.filtersEvents }

  /// Has the tree ask `filter` whether an element takes an event, from here on.
  package func filterEvents(with filter: @escaping (_ event: String, PlacedNode) -> Bool) {
    tree.eventFilter = filter
    tree.filtersEvents = true
  }
}
