/// One tab's live page: events come in, frames go out. It knows no socket and no real clock.
///
/// A session is serial. Use it only on its scheduler's thread.
package final class Session {
  /// Whether the session takes what its link delivers.
  private enum Phase {
    case listening
    /// Messages are ignored, so that the client sends them again over its next link.
    case ignoring
    /// The session has ended, or will once the events that have arrived have started.
    case closed
  }

  /// What the next message in the inbox waits for.
  private enum Wait {
    case nothing
    /// An async handler has yet to reach its first suspension. So handlers start in order.
    case handlerStart
    /// The session has used up its turn, and the loop's other work goes first.
    case nextTurn
    case heldTree
    /// The page's guards or a form's async rules are running.
    case gate
  }

  package static let errorNotice = "Something went wrong. Please try again."
  private static let busyNotice = "That was not done, as the page is too busy. Please try again."

  let channel: FrameChannel
  private let context: SessionContext
  private let reconciler: Reconciler
  private var inbox: ArraySlice<ClientMessage> = []
  private var budget = MessageBudget()
  private var gate = EventGate()
  /// How many async handlers are running, by node.
  private var runningHandlers: [Int: Int] = [:]
  /// The nodes that the client shows as pending.
  private var pendingNodes: Set<Int> = []
  private var phase = Phase.listening
  private var wait = Wait.nothing
  /// What first paint has left out, until the client connects.
  private var withheld: [FirstPaint.Secret] = []

  /// Is asked about each event. It is nil for a page that anyone may always use.
  package var access: (any AccessCheck)?

  /// Is called when a session that has closed may have finished its last event or handler.
  package var onIdle: (() -> Void)?

  /// Whether the client has said that its document is closing.
  package private(set) var hasLeft = false

  /// Whether the session has ended, or will once the events that have arrived have started.
  package var isClosed: Bool { phase == .closed }

  package var tree: Tree { reconciler.tree }
  package var bridge: BrowserBridge { channel.bridge }
  package var scheduler: any Scheduler { tree.scheduler }

  package var isConnected: Bool { channel.link != nil }

  /// The epoch, and the last of its events whose handlers have started.
  package var position: (epoch: Int, event: Int) { (channel.epoch, channel.lastEvent) }

  /// The size of the frames that the client has not acknowledged.
  package var retainedByteCount: Int { channel.retained.byteCount }

  /// Whether messages wait for their turn.
  package var hasBacklog: Bool { !inbox.isEmpty }

  /// Whether every message is handled and every change rendered. Tasks may still be running.
  package var isIdle: Bool { inbox.isEmpty && wait != .handlerStart && tree.isIdle }

  /// Renders `view`. Nothing else happens until a client connects.
  /// `scheduler` is the tab's own, if it has one. `configure` adds its values to the environment.
  ///
  /// - Throws: The first error that a body threw outside any boundary.
  package init(
    _ view: some View, url: String, context: SessionContext, on scheduler: (any Scheduler)? = nil,
    observer tap: (any SessionObserver)? = nil,
    configure: (inout EnvironmentValues) -> Void = { _ in }
  ) throws {
    let scheduler = scheduler ?? context.scheduler
    let renderer = PatchRenderer()
    let channel = FrameChannel(renderer: renderer, tap: tap)
    if !url.hasPrefix("/_weft/") { channel.assetVersions = context.environment.assetVersions }
    var environment = context.environment
    environment.documentHead = channel.head
    environment.bridge = channel.bridge
    channel.bridge.prefix = environment.prefix
    tap?.prepare(&environment)
    configure(&environment)

    var firstError: (any Error)?
    self.context = context
    self.channel = channel
    func report(_ error: any Error) {
      if error is Diagnostic { return context.report(error) }
      if let shown = error as? ShownError { return context.report(shown.cause) }
      guard channel.epoch > 0 else {
        firstError = firstError ?? error
        return
      }
      context.report(error)
      renderer.write(.notice) { $0.write(Self.errorNotice) }
      channel.bridge.tree?.scheduler.scheduleConfined { channel.send() }
    }
    reconciler = Reconciler(
      view, renderer: renderer, scheduler: scheduler, cache: context.cache,
      trace: tap?.trace, environment: environment,
      prepare: { tree in
        channel.bridge.tree = tree
        tree.timer = context.meter
      },
      report: report)
    if let firstError { throw firstError }
    // A weak reference would slow down every use of the session.
    renderer.onCommit = { [unowned self] in sendFrame() }
  }

  /// Gives the key of the page or layout that holds a site, which goes into the keys of its fields.
  package var pageKey: (ViewSite) -> String {
    get { channel.pageKey }
    set { channel.pageKey = newValue }
  }

  deinit {
    channel.renderer.onCommit = {}
    unmount()
  }

  package func firstPaint() -> FirstPaint {
    let paint = FirstPaint(of: tree, head: channel.head, modules: bridge.modules)
    withheld = paint.withheld
    // Only a socket can bring those.
    if !withheld.isEmpty { tree.enqueue {} }
    return paint
  }

  /// What the page looks like now, to store when the session ends. It is nil if the client has
  /// every frame, and if the page may show a secret.
  package var lastSight: LastSight? {
    reconciler.flush()
    guard bridge.secrets == nil, let frame = channel.steadyFrame else { return nil }
    return LastSight(steadyFrame: frame, digest: currentDigest)
  }

  /// Describes up to `limit` of the mounted views, with what was typed into secret fields masked.
  package func snapshot(limit: Int = .max) -> [ViewSnapshot] {
    tree.snapshot(limit: limit, hiding: bridge.secretFinder)
  }

  // MARK: The connection

  /// Makes the page live: the first frame starts an epoch, and then tasks start.
  package func connect(_ link: any SessionLink, hello: ClientMessage.Hello, origin: PageOrigin) {
    channel.link = link
    channel.nextEpoch = hello.attempt
    channel.tap?.sessionWillConnect(self)
    switch origin {
    case .firstPaint:
      startEpoch(hello.isAdopted ? .adopt : .rebuildUnchanged)
    case .mountedAfresh:
      startEpoch(reads(as: hello.digest) ? .rebuildUnchanged : .rebuildChanged)
    case .restored(let savedEvent, let cleanEnd):
      var end: RestorePoint.End = cleanEnd == nil ? .unknown : .clean
      // If the client has the nodes of the page that the old session ended with, and this is that
      // page, an event goes to the same element as it would have in a session that had lived on.
      if let sight = cleanEnd?.sight, hello.isAdopted, hello.lastFrame >= sight.steadyFrame,
        reads(as: sight.digest)
      {
        end = .cleanWithSameNodes
      }
      startEpoch(.restored, from: RestorePoint(savedEvent: savedEvent, end: end))
    }
    reconciler.start()
  }

  private var currentDigest: String { FirstPaint(of: tree, head: channel.head, modules: []).digest }

  private func reads(as digest: String) -> Bool {
    !digest.isEmpty && currentDigest == digest
  }

  package func isLinked(to link: any SessionLink) -> Bool {
    channel.link === link
  }

  /// Goes on without a client. State and tasks stay, and changes coalesce until ``resume(_:hello:)``.
  package func disconnect() {
    channel.link = nil
    noteConnection(false)
    reconciler.flush()
    tree.isPaused = true
  }

  /// Takes no more messages from this link. Those that it has taken still run.
  package func stopListening() {
    if !isClosed { phase = .ignoring }
  }

  /// Closes the link, and leaves the events that have not started for the client to send again.
  package func dropLink(because violation: ProtocolViolation) {
    stopListening()
    inbox = []
    channel.link?.refuse(violation)
  }

  /// Goes on with the event that has waited for the gate.
  package func endWait() {
    guard wait == .gate else { return }
    wait = .nothing
    drainInbox()
  }

  /// Returns false if the client has been in a later epoch, which another process gave it.
  package func canResume(_ hello: ClientMessage.Hello) -> Bool {
    !isClosed && hello.epoch <= channel.epoch
  }

  /// Carries on over a new link, in place of any other, from where the client says that it is.
  package func resume(_ link: any SessionLink, hello: ClientMessage.Hello) {
    channel.link?.refuse(.superseded)
    if channel.link == nil { noteConnection(true) }
    // The client sends again what has not started.
    inbox = []
    channel.link = link
    if !isClosed { phase = .listening }
    let isInEpoch = hello.epoch == channel.epoch
    let missed = channel.retained.frames(after: isInEpoch ? hello.lastFrame : 0)
    channel.nextEpoch = hello.attempt
    guard isInEpoch || missed != nil else { return startEpoch(.rebuildChanged) }
    channel.nextEpoch += 1

    let isWhole = missed != nil && (hello.isAdopted || !isInEpoch)
    if isInEpoch {
      do { try channel.acknowledge(frame: hello.lastFrame) } catch { return refuse(error) }
      let lastStarted = channel.lastEvent + (wait == .handlerStart ? 1 : 0)
      channel.sendResumption(after: lastStarted, isWhole: isWhole)
    }
    if isWhole { missed?.forEach(link.send) }
    reconciler.flush()
    gate.noteReturn(
      missing: channel.unseenChangesByOthers, through: channel.lastFrame,
      resends: hello.lastEvent > channel.lastEvent)
  }

  /// Unmounts the page, after the events that have already arrived.
  package func close(refusing violation: ProtocolViolation? = nil) {
    if let violation { channel.link?.refuse(violation) }
    phase = .closed
    channel.link = nil
    channel.renderer.isMuted = true
    drainInbox()
  }

  private func unmount() {
    channel.link = nil
    channel.renderer.isMuted = true
    channel.renderer.finishExits()
    reconciler.stop()
    bridge.close()
    access = nil
  }

  /// A log has this as an event of the page with the number 0, which no client can send.
  private func noteConnection(_ isConnected: Bool) {
    bridge.service(Connectivity.self)?.isConnected.update(to: isConnected)
    let event = ClientMessage.Event(
      number: 0, acknowledgedFrame: 0, node: 0, name: isConnected ? "reconnect" : "disconnect",
      values: [])
    channel.tap?.note(event, path: nil)
  }

  private func startEpoch(_ start: EpochStart, from point: RestorePoint? = nil) {
    runningHandlers = [:]
    pendingNodes = []
    gate = EventGate()
    channel.startEpoch(start, showing: tree, from: point, withheld: exchange(&withheld, with: []))
    tree.isPaused = channel.isBlocked
  }

  private func acknowledge(frame: Int) throws(ProtocolViolation) {
    try channel.acknowledge(frame: frame)
    tree.isPaused = channel.isBlocked
  }

  private func sendFrame() {
    if let nodes = tree.changesByOthers.take(), !nodes.isEmpty, !channel.renderer.isMuted {
      channel.renderer.draft.ownChanges.byOthers += nodes
    }
    channel.send()
    tree.isPaused = channel.isBlocked
    if wait == .heldTree { waitForNextTurn() }
  }

  // MARK: The inbox

  /// Takes a message from the client. Messages run one at a time, within the session's share of
  /// its loop.
  package func receive(_ bytes: [UInt8]) {
    guard phase == .listening else { return }
    if let meter = context.meter,
      !budget.takeCredit(forByteCount: bytes.count, hasBacklog: !inbox.isEmpty, meter: meter)
    {
      // The session stays, and the client sends the rest again when it has reconnected.
      phase = .ignoring
      meter.noteRefusedEvent()
      channel.link?.refuse(.tooFast)
      return
    }
    do {
      let message = try ClientMessage(parsing: bytes)
      if case .bye = message { hasLeft = true }
      inbox.append(message)
      drainInbox()
    } catch {
      refuse(error)
    }
  }

  private func drainInbox() {
    if wait == .heldTree { wait = .nothing }
    while wait == .nothing, let message = inbox.first {
      if budget.takeEndOfTurn() { return waitForNextTurn() }
      if tree.isHeld {
        wait = .heldTree
        return
      }
      inbox.removeFirst()
      let start = context.meter?.now()
      do { try handle(message) } catch { return refuse(error) }
      if let start, let meter = context.meter { budget.spend(start.duration(to: meter.now())) }
    }
    guard wait == .nothing else { return }
    // An empty slice would keep its storage.
    inbox = []
    guard isClosed else { return }
    unmount()
    channel.tap?.finish()
    onIdle?()
  }

  private func waitForNextTurn() {
    wait = .nextTurn
    scheduler.scheduleConfined { [self] in
      wait = .nothing
      drainInbox()
    }
  }

  private func handle(_ message: ClientMessage) throws(ProtocolViolation) {
    switch message {
    case .event(let event):
      try acknowledge(frame: event.acknowledgedFrame)
      guard event.number == channel.lastEvent + 1 else { throw .outOfOrder }
      try handle(event)
    case .acknowledgement(let frame):
      try acknowledge(frame: frame)
    case .resync:
      if !isClosed { startEpoch(.rebuildChanged) }
    case .bye:
      break
    case .hello:
      throw .outOfOrder
    }
  }

  private func refuse(_ violation: ProtocolViolation) {
    inbox = []
    close(refusing: violation)
  }

  // MARK: Events

  private func handle(_ event: ClientMessage.Event) throws(ProtocolViolation) {
    // A handler must see what is on the page, not closures from before the latest change.
    reconciler.flush()
    tree.refreshClosures(of: event.node)
    let element = tree.listener(event.node)
    let circumstances = EventGate.Circumstances(
      tree: tree, channel: channel, meter: context.meter,
      isNodeBusy: runningHandlers[event.node] != nil, access: access, session: self)
    switch gate.judge(event, on: element, given: circumstances) {
    case .run(let values):
      log(event, isReplayable: true)
      try run(event, values: values, on: element)
    case .refuse(let refusal):
      report(refusal, of: event)
      finish(event)
    case .wait:
      inbox.insert(.event(event), at: inbox.startIndex)
      wait = .gate
    }
  }

  private func report(_ refusal: EventGate.Refusal, of event: ClientMessage.Event) {
    // A replay has no timing and no guard that changes its mind, so it would run some of these.
    switch refusal {
    case .repeatedSubmit, .disabled, .notOffered, .invalidField: log(event, isReplayable: true)
    default: log(event, isReplayable: false)
    }
    switch refusal {
    case .staleGuard, .changedWhileAway:
      bridge.noteRefusedAction()
    case .otherBinding:
      if Trigger.isAction(event.name), event.name != "focus" { bridge.noteRefusedAction() }
    case .followsRefusal:
      // The dialog opens again, since its binding is still true.
      if event.name != "submit" { bridge.send("dismissed", in: nil) { event.node } }
    case .tooManyHandlers:
      context.meter?.noteRefusedEvent()
      channel.renderer.write(.notice) { $0.write(Self.busyNotice) }
    case .notAllowed, .unverified, .repeatedSubmit:
      break
    case .disabled, .notOffered:
      tree.keeper?.noteEvent(isVisitors: false)
      if event.name == "submit" { bridge.noteRefusedAction() }
    case .invalidField(let obstacle):
      tree.keeper?.noteEvent(isVisitors: false)
      tree.asHandler { bridge.existingService(PageFields.self)?.show(obstacle) }
    }
  }

  /// A replay skips an event that is logged without the path of its handler.
  private func log(_ event: ClientMessage.Event, isReplayable: Bool) {
    guard let tap = channel.tap else { return }
    let path = isReplayable ? tree.handlerPath(for: event.name, on: event.node) : nil
    tap.note(event, path: path)
  }

  private func run(_ event: ClientMessage.Event, values: [String], on element: PlacedNode?)
    throws(ProtocolViolation)
  {
    let start = context.meter?.now()
    let startedCount: Int
    do {
      startedCount = try bridge.notingSecrets(in: values, of: event.name, on: element) {
        try tree.dispatch(event.name, values: values, to: event.node) {
          [self, epoch = channel.epoch] in
          handlerEnded(on: event.node, epoch: epoch)
        }
      }
    } catch {
      throw .malformedEvent
    }
    if let start {
      context.meter?.noteEvent(tree.activity(of: event.name, on: event.node), begun: start)
    }
    guard startedCount > 0 else { return finish(event) }

    runningHandlers[event.node, default: 0] += startedCount
    wait = .handlerStart
    scheduler.scheduleConfined { [self] in
      wait = .nothing
      updatePendingMark(on: event.node)
      finish(event)
      drainInbox()
    }
  }

  /// Sends the frame that acknowledges the event.
  private func finish(_ event: ClientMessage.Event) {
    channel.lastEvent = event.number
    reconciler.flush()
  }

  private func handlerEnded(on node: Int, epoch: Int) {
    onIdle?()
    guard epoch == channel.epoch, let count = runningHandlers[node] else { return }
    runningHandlers[node] = count > 1 ? count - 1 : nil
    updatePendingMark(on: node)
    scheduler.scheduleConfined(reconciler.flush)
  }

  /// Tells the client whether the node has a handler that is still running, if that has changed.
  private func updatePendingMark(on node: Int) {
    let isPending = runningHandlers[node] != nil
    let hasChanged =
      isPending ? pendingNodes.insert(node).inserted : pendingNodes.remove(node) != nil
    guard hasChanged, node == 0 || tree.listener(node) != nil else { return }
    channel.renderer.write(.pending) { json in
      json.write(node)
      json.write(isPending ? 1 : 0)
    }
  }
}
