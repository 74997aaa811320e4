import WeftCore
import WeftHTML

/// One tab's live page: events come in, frames go out. It knows no socket and no real clock.
///
/// A session is serial. Use it only on its scheduler's thread.
package final class Session {
  private static let errorNotice = "Something went wrong. Please try again."

  let context: SessionContext
  let channel: FrameChannel
  let reconciler: Reconciler
  /// Messages that wait for an async handler to start, so that handlers start in order.
  var inbox: ArraySlice<ClientMessage> = []
  var isWaiting = false
  var allowance = Allowance()
  /// Whether the inbox waits for the loop's other work.
  var isYielding = false
  /// Whether the inbox waits for a tree that is held.
  var isStalled = false
  /// False while what the link delivers is ignored, so that the client sends it again later.
  var isListening = true
  /// How many async handlers are running, by node.
  var pending: [Int: Int] = [:]
  /// The nodes that the client shows as pending.
  var marked: Set<Int> = []

  /// Whether the session has ended, or will once the events that have arrived have started.
  package private(set) var isClosed = false
  /// Whether the client has said that its document is closing.
  package internal(set) var hasLeft = false

  package var tree: Tree { reconciler.tree }
  package var bridge: BrowserBridge { channel.bridge }
  package var scheduler: any Scheduler { context.scheduler }

  package var isConnected: Bool { channel.link != nil }

  /// The epoch, and the last of its events whose handlers have started.
  package var position: (epoch: Int, event: Int) { (channel.epoch, channel.lastEvent) }

  /// The size of the frames that the client has not acknowledged.
  package var retainedByteCount: Int { channel.retained.byteCount }

  /// Whether messages wait for their turn.
  package var hasBacklog: Bool { !inbox.isEmpty }

  /// Whether every message is handled and every change rendered. Tasks may still be running.
  package var isIdle: Bool { inbox.isEmpty && !isWaiting && tree.isIdle }

  /// Renders `view`. Nothing else happens until a client connects.
  /// `configure` adds this tab's own values to the environment.
  ///
  /// - Throws: The first error that a body threw outside any boundary.
  package init(
    _ view: some View, url: String, context: SessionContext,
    observer tap: (any SessionObserver)? = nil,
    configure: (inout EnvironmentValues) -> Void = { _ in }
  ) throws {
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
      trace: tap?.trace, environment: environment,
      prepare: { (channel.bridge.tree, $0.timer) = ($0, context.meter) },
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
  package func connect(_ link: any SessionLink, start: EpochStart, epoch: Int = 1) {
    (channel.link, channel.nextEpoch) = (link, epoch)
    channel.tap?.sessionWillConnect(self)
    startEpoch(start)
    reconciler.start()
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
    isListening = false
  }

  /// False if the client has been in a later epoch, which another process must have given it.
  package func canResume(_ hello: ClientMessage.Hello) -> Bool {
    !isClosed && hello.epoch <= channel.epoch
  }

  /// Carries on over a new link, in place of any other, from where the client says that it is.
  package func resume(_ link: any SessionLink, hello: ClientMessage.Hello) {
    channel.link?.refuse(.superseded)
    if channel.link == nil { noteConnection(true) }
    // The client sends again what has not started.
    (channel.link, inbox, isListening) = (link, [], true)
    let isInEpoch = hello.epoch == channel.epoch
    let missed = channel.retained.frames(after: isInEpoch ? hello.lastFrame : 0)
    channel.nextEpoch = hello.attempt
    guard isInEpoch || missed != nil else { return startEpoch(.rebuildChanged) }
    channel.nextEpoch += 1

    let isWhole = missed != nil && (hello.isAdopted || !isInEpoch)
    if isInEpoch {
      do { try channel.acknowledge(frame: hello.lastFrame) } catch { return refuse(error) }
      channel.sendResumption(after: channel.lastEvent + (isWaiting ? 1 : 0), isWhole: isWhole)
    }
    if isWhole { missed?.forEach(link.send) }
    reconciler.flush()
  }

  /// Unmounts the page, after the events that have already arrived.
  package func close(refusing violation: ProtocolViolation? = nil) {
    if let violation { channel.link?.refuse(violation) }
    isClosed = true
    (channel.link, channel.renderer.isMuted) = (nil, true)
    if !isWaiting { drainInbox() }
  }

  func unmount() {
    (channel.link, channel.renderer.isMuted) = (nil, true)
    channel.renderer.finishExits()
    reconciler.stop()
    bridge.close()
  }

  /// A log has this as an event of the page with the number 0, which no client can send.
  private func noteConnection(_ isConnected: Bool) {
    bridge.service(Connectivity.self)?.isConnected.update(to: isConnected)
    let event = ClientMessage.Event(
      number: 0, acknowledgedFrame: 0, node: 0, name: isConnected ? "reconnect" : "disconnect",
      values: [])
    channel.tap?.note(event, path: nil)
  }

  func startEpoch(_ start: EpochStart) {
    (pending, marked) = ([:], [])
    channel.startEpoch(start)
    if start != .adopt { tree.startEpoch() }
    channel.send(adopted: start == .adopt ? tree : nil)
    tree.isPaused = channel.isBlocked
  }

  func acknowledge(frame: Int) throws(ProtocolViolation) {
    try channel.acknowledge(frame: frame)
    tree.isPaused = channel.isBlocked
  }

  private func sendFrame() {
    channel.send()
    tree.isPaused = channel.isBlocked
    if exchange(&isStalled, with: false) { yield() }
  }
}
