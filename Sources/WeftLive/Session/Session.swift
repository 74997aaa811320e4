import WeftCore
import WeftHTML

/// One tab's live page: events come in, frames go out. It knows no socket and no real clock.
///
/// A session is serial. Use it only on its scheduler's thread.
package final class Session {
  private static let errorNotice = "Something went wrong. Please try again."

  private let context: SessionContext
  private let channel: FrameChannel
  private let reconciler: Reconciler
  /// Messages that wait for an async handler to start, so that handlers start in order.
  private var inbox: ArraySlice<ClientMessage> = []
  private var isWaiting = false
  private var isClosing = false
  /// How many async handlers are running, by node.
  private var pending: [Int: Int] = [:]
  /// The nodes that the client shows as pending.
  private var marked: Set<Int> = []

  package var tree: Tree { reconciler.tree }
  package var bridge: BrowserBridge { channel.bridge }
  package var scheduler: any Scheduler { context.scheduler }

  /// Whether every message is handled and every change rendered. Tasks may still be running.
  package var isIdle: Bool { inbox.isEmpty && !isWaiting && tree.isIdle }

  /// Renders `view`. Nothing else happens until a client connects.
  /// `configure` adds this tab's own values to the environment.
  ///
  /// - Throws: The first error that a body threw outside any boundary.
  package init(
    _ view: some View, url: String, context: SessionContext,
    configure: (inout EnvironmentValues) -> Void = { _ in }
  ) throws {
    let renderer = PatchRenderer()
    // Weft's own pages, such as the inspector, would otherwise watch themselves without end.
    let isWatched = context.watcher != nil && !url.hasPrefix("/_weft/")
    let tap = isWatched ? SessionTap(url: url, context: context) : nil
    let channel = FrameChannel(renderer: renderer, tap: tap)
    var environment = context.environment
    if let tap { environment.clock = tap.clock }
    environment.documentHead = channel.head
    environment.bridge = channel.bridge
    configure(&environment)

    var firstError: (any Error)?
    self.context = context
    self.channel = channel
    func report(_ error: any Error) {
      if error is Diagnostic { return context.report(error) }
      guard channel.epoch > 0 else {
        firstError = firstError ?? error
        return
      }
      context.report(error)
      renderer.write(.notice) { $0.write(Self.errorNotice) }
      context.scheduler.scheduleConfined { channel.send() }
    }
    reconciler = Reconciler(
      view, renderer: renderer, scheduler: context.scheduler, cache: context.cache,
      trace: tap?.trace, environment: environment, prepare: { channel.bridge.tree = $0 },
      report: report)
    if let firstError { throw firstError }
    renderer.onCommit = { [weak self] in self?.sendFrame() }
  }

  deinit {
    unmount()
  }

  package func firstPaint() -> FirstPaint {
    FirstPaint(
      root: HTMLRenderer.snapshot(of: tree, isLive: true), head: channel.head,
      modules: bridge.modules)
  }

  /// Makes the page live: the first frame starts an epoch, and then tasks start.
  package func connect(_ link: any SessionLink, start: EpochStart) {
    channel.link = link
    if let tap = channel.tap { context.watcher?.watch(self, through: tap) }
    startEpoch(start)
    reconciler.start()
  }

  package func receive(_ bytes: [UInt8]) {
    guard !isClosing else { return }
    do {
      inbox.append(try ClientMessage(parsing: bytes))
      if !isWaiting { drainInbox() }
    } catch {
      refuse(error)
    }
  }

  /// Unmounts the page, after the events that have already arrived.
  package func close() {
    isClosing = true
    channel.link = nil
    if !isWaiting { drainInbox() }
  }

  private func drainInbox() {
    while !isWaiting, let message = inbox.popFirst() {
      do { try handle(message) } catch { return refuse(error) }
    }
    guard !isWaiting else { return }
    inbox = []
    guard isClosing else { return }
    unmount()
    channel.tap?.finish()
  }

  private func unmount() {
    channel.link = nil
    channel.renderer.finishExits()
    reconciler.stop()
    bridge.close()
  }

  private func handle(_ message: ClientMessage) throws(ProtocolViolation) {
    switch message {
    case .event(let event):
      try acknowledge(frame: event.acknowledgedFrame)
      guard event.number == channel.lastEvent + 1 else { throw .outOfOrder }
      try run(event)
    case .acknowledgement(let frame):
      try acknowledge(frame: frame)
    case .resync:
      if !isClosing { startEpoch(.rebuildChanged) }
    case .hello:
      throw .outOfOrder
    }
  }

  private func run(_ event: ClientMessage.Event) throws(ProtocolViolation) {
    // A handler must see what is on the page, not closures from before the latest change.
    reconciler.flush()
    channel.tap?.note(cause: .event(event, path: tree.handlerPath(for: event.name, on: event.node)))
    // The client holds back a second submit too, but must not be the only guard.
    let isBusy = pending[event.node] != nil || bridge.isSendingAway
    if event.name == "submit", isBusy, !tree.resetsForm(event.node) {
      return finish(event)
    }
    var started = 0
    do {
      started = try tree.dispatch(event.name, values: event.values, to: event.node) {
        [weak self, epoch = channel.epoch] in
        self?.handlerEnded(on: event.node, epoch: epoch)
      }
    } catch {
      throw .malformedEvent
    }
    guard started > 0 else { return finish(event) }

    pending[event.node, default: 0] += started
    isWaiting = true
    context.scheduler.scheduleConfined { [self] in
      isWaiting = false
      updateMark(on: event.node)
      finish(event)
      drainInbox()
    }
  }

  private func finish(_ event: ClientMessage.Event) {
    channel.lastEvent = event.number
    reconciler.flush()
  }

  private func handlerEnded(on node: Int, epoch: Int) {
    guard epoch == channel.epoch, let count = pending[node] else { return }
    pending[node] = count > 1 ? count - 1 : nil
    updateMark(on: node)
    context.scheduler.scheduleConfined(reconciler.flush)
  }

  private func updateMark(on node: Int) {
    let isPending = pending[node] != nil
    let isNews = isPending ? marked.insert(node).inserted : marked.remove(node) != nil
    guard isNews, tree.isListening(node) else { return }
    channel.renderer.write(.pending) { json in
      json.write(node)
      json.write(isPending ? 1 : 0)
    }
  }

  private func startEpoch(_ start: EpochStart) {
    (pending, marked) = ([:], [])
    channel.startEpoch(start)
    if start != .adopt { tree.startEpoch() }
    channel.send(adopted: start == .adopt ? tree : nil)
    tree.isPaused = false
  }

  private func acknowledge(frame: Int) throws(ProtocolViolation) {
    try channel.acknowledge(frame: frame)
    tree.isPaused = channel.isWindowFull
  }

  private func sendFrame() {
    channel.send()
    tree.isPaused = channel.isWindowFull
  }

  private func refuse(_ violation: ProtocolViolation) {
    channel.link?.refuse(violation)
    inbox = []
    close()
  }
}
