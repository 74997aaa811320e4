/// One page in one browser tab, from its first render to its end. It owns the page's session, its
/// visitor, its navigator and its saved record.
///
/// Its work runs in its ``domain``. Its ``life`` and its place in the table belong to the loop, and
/// it may be ended from there.
package final class LiveTab {
  /// What a hello has to match to reach this tab.
  struct Key: Hashable {
    /// The document's id.
    let id: String
    /// The value of the cookie `weft-browser`.
    let browser: String
    /// This tells a document from the one that it reloaded as, which keeps its id.
    let tokenHash: Int
    /// Other sites may open an island's socket, so it must never resume a page.
    let isIsland: Bool
  }

  enum Life {
    /// A request or a socket is loading the page.
    case loading
    /// The page has gone out as HTML, and waits for the socket with this claim.
    case painted(claim: String, ExpiryQueue.Place)
    case connected(any TabLink)
    /// The socket has closed, and the session waits for the next one.
    case parked(ExpiryQueue.Place)
    case ended
  }

  /// A page that posted the sign-out is on its way elsewhere, and a reload would cancel that.
  package static let signOutGrace = Duration.seconds(2)

  let domain: Domain
  let navigator: Navigator
  /// This is nil in an island, on Weft's own pages and in an app with no store.
  let record: TabRecord?
  /// This is nil until the page is mounted.
  package private(set) var session: Session?
  private(set) var life = Life.loading
  /// This is nil until a socket has come.
  private(set) var key: Key?
  /// The number of the document's latest hello.
  private(set) var attempt = 0
  private let table: TabTable
  private var stopWatchingSignOut: (() -> Void)?

  /// Makes a tab with no page yet. Without a visitor, it is an island.
  init(in table: TabTable, domain: Domain, visitor: Visitor?, browser: Record? = nil) {
    self.domain = domain
    let navigator = Navigator(app: table.app, visitor: visitor)
    self.table = table
    self.navigator = navigator
    if let saver = table.saver, let browser, let visitor {
      record = TabRecord(
        saver: saver, domain: domain, browser: browser, cookies: visitor.session,
        pageKey: navigator.pageKey
      ) { navigator.currentPageKey }
    } else {
      record = nil
    }
    domain.onDeath = { [weak self] in self?.die($0) }
  }

  var isLoading: Bool { withLoop { if case .loading = life { true } else { false } } }
  private var link: (any TabLink)? {
    withLoop { if case .connected(let link) = life { link } else { nil } }
  }
  var isPolled: Bool { link?.isPolled == true }
  var signIn: SignIn? { navigator.visitor?.session.storedSignIn }

  // MARK: Starting

  /// Renders a page for the first time. Throws the first error of a body outside any boundary.
  @discardableResult
  func mount(_ page: LoadedPage, at target: String, flash: String?) throws -> Session {
    try mount(navigator.root(showing: page, at: PageLocation(target), flash: flash), url: target)
  }

  /// Renders an island. `number` tells it from the others on its host's page.
  func mount(island: AnyView, as claims: IslandToken.Claims, number: Int) throws {
    var setting = PatchLog.Setting()
    setting.props = domain.journal == nil ? nil : claims.propsText
    setting.island = number
    let root = navigator.root(island, at: PageLocation("/"))
    try mount(root, url: "island:\(claims.island)", setting: setting) {
      $0.documentHead?.islandNumber = number
    }
  }

  @discardableResult
  private func mount(
    _ root: some View, url: String, setting: PatchLog.Setting = .init(),
    configure: (inout EnvironmentValues) -> Void = { _ in }
  ) throws -> Session {
    let tap = makeTap(at: url, setting: setting)
    let session = try Session(root, url: url, context: table.context, on: domain, observer: tap) {
      $0.navigator = navigator
      record?.prepare(&$0)
      configure(&$0)
    }
    session.pageKey = { [unowned navigator] in navigator.pageKey(of: $0) ?? "" }
    withLoop { self.session = session }
    return session
  }

  /// Returns nil unless the tab is recorded.
  private func makeTap(at url: String, setting: PatchLog.Setting) -> SessionTap? {
    let app = table.app
    app.startJournal(in: domain, at: url, for: navigator.visitor?.session)
    guard let journal = domain.journal else { return nil }
    let tap = SessionTap(
      url: url, clock: table.context.environment.clock, scheduler: domain, watcher: app.watcher)
    tap.header.setting = setting
    tap.header.setting.prefix = app.prefix.path.isEmpty ? nil : app.prefix.path
    record?.describeStart(in: &tap.header.setting)
    journal.attach(tap)
    // An island saves no state, and so has none to start again from.
    guard journal.keepsTrail, record != nil else { return tap }
    journal.onTrailFull = { [weak self] in
      self?.domain.scheduleConfined { self?.restartTrail() }
    }
    return tap
  }

  /// Starts the trail again from the tab's saved state, if the tab is at rest.
  private func restartTrail() {
    guard let session, case let digest = session.bridge.secretsDigest, let journal = domain.journal,
      journal.isReadyForCheckpoint(secrets: digest), let tap = journal.tap, let record,
      let page = session.copyPage()
    else { return }
    let state = record.copyState()
    journal.restartTrail(
      from: Trail.Checkpoint(page, at: navigator.target, of: tap) {
        try LoggedState.text(of: state)
      }, secrets: digest)
    record.storage.logValuesInUse()
  }

  /// Keeps the tab for the socket that its first paint will open.
  func waitForSocket(claim: String) {
    withLoop {
      move(to: .painted(claim: claim, table.unclaimed.add(self)))
      table.paintedTabs[claim] = self
      table.unclaimed.trim()
    }
  }

  /// Makes this the tab of a hello's document.
  func take(_ hello: ClientMessage.Hello, key: Key) {
    move(to: .loading)
    self.key = key
    attempt = hello.attempt
    table.insert(self, for: key)
  }

  /// Makes the mounted page live.
  func connect(
    _ link: any TabLink, hello: ClientMessage.Hello, upgrade: Request, origin: PageOrigin
  ) {
    guard let session, move(to: .connected(link)) else { return }
    goLive(session, for: upgrade)
    if let signIn {
      stopWatchingSignOut = table.app.gatekeeper.signOuts.watch(signIn, on: session.scheduler) {
        [weak self] in self?.endSignedOut(from: signIn)
      }
    }
    record?.start(
      session, onTaken: { [weak self] in self?.end(refusing: .superseded) },
      onAsked: { [weak self] in self?.handOver() })
    if let journal = domain.journal, let tap = journal.tap {
      record?.describeStart(in: &tap.header.setting)
      journal.noteLive()
    }
    session.connect(link, hello: hello, origin: origin)
  }

  /// Takes the visitor of a socket, whom the page's guards have just let in.
  private func goLive(_ session: Session, for upgrade: Request) {
    navigator.goLive(for: upgrade, on: session.scheduler)
    navigator.onGuardedPage = { [unowned self] in startCheckingAccess() }
    if navigator.hasMiddleware || navigator.visitor?.session.expiry != nil { startCheckingAccess() }
    endLinkIfExpired()
  }

  private func startCheckingAccess() {
    guard let session, let visitor = navigator.visitor else { return }
    session.access = GuardCheck(
      app: table.app, visitor: visitor, navigator: navigator, session: session)
  }

  /// Has the client connect again if its cookie session is over, and otherwise notes when it will be.
  func endLinkIfExpired() {
    guard link != nil, let cookies = navigator.visitor?.session, let expiry = cookies.expiry else {
      return
    }
    if cookies.hasExpired {
      session?.dropLink(because: .accessInDoubt)
    } else {
      withLoop { table.checkCookies(at: expiry) }
    }
  }

  // MARK: Losing and regaining the socket

  /// Parks the tab, unless it has a newer socket or its document is not coming back.
  func disconnect(_ link: any TabLink, attempt: Int) {
    if isLoading, attempt == self.attempt { return end() }
    domain.perform { [self] in
      guard self.link === link, let session else { return }
      if session.hasLeft || session.isClosed { return end() }
      session.disconnect()
      withLoop {
        guard self.link === link else { return }
        move(to: .parked(table.parked.add(self, byteCount: session.retainedByteCount)))
        table.parked.trim()
      }
    }
  }

  func canResume(_ hello: ClientMessage.Hello, upgrade: Request) -> Bool {
    !isLoading && signIn == upgrade.session.storedSignIn && session?.canResume(hello) == true
  }

  func resume(on link: any TabLink, hello: ClientMessage.Hello, upgrade: Request) {
    guard let session, move(to: .connected(link)) else { return }
    withLoop { attempt = hello.attempt }
    goLive(session, for: upgrade)
    session.resume(link, hello: hello)
  }

  // MARK: Ending

  /// Ends the tab. Events that have arrived still start, and handlers run to their end.
  func end(refusing violation: ProtocolViolation? = nil) {
    let wasLive: Bool? = withLoop {
      let wasLive = !isLoading && key != nil
      guard move(to: .ended) else { return nil }
      table.remove(self)
      return wasLive
    }
    guard let wasLive else { return }
    domain.perform { [self] in
      stopWatchingSignOut.take()?()
      navigator.close()
      // A live record ends as its session unmounts, after the last event.
      if !wasLive { record?.end() }
      session?.close(refusing: violation)
      forgetOnceIdle()
    }
  }

  private func forgetOnceIdle() {
    guard session?.isWorking == true else { return withLoop { table.forget(self) } }
    session?.onIdle = { [weak self] in self?.forgetOnceIdle() }
  }

  /// Ends a tab that takes no more events. Its record then tells the next process exactly which
  /// ran, and if `notesSight` says so also what the page looked like.
  func endCleanly(
    refusing violation: ProtocolViolation, notesSight: @escaping () -> Bool = { true }
  ) {
    // Nothing can be said for a tab that is stalled, and its client need not wait for it.
    if !domain.isCurrent { link?.refuse(violation) }
    domain.perform { [self] in
      if !isLoading { record?.prepareCleanEnd(sight: notesSight() ? session?.lastSight : nil) }
      end(refusing: violation)
    }
  }

  /// What the tab has begun and not finished, for the loop to ask.
  var unfinishedWork: [Activity] {
    guard domain.death == nil else { return [] }
    if domain.isBehind { return [domain.activity ?? Activity("Some work of a tab")] }
    let backlog = session?.hasBacklog == true ? [Activity("An event")] : []
    return (session?.tree.runningHandlers.map(\.activity) ?? []) + backlog
  }

  /// Gives up a tab that has trapped. Its state may be torn, so it is never saved, unmounted or freed.
  /// A tab with no socket stays in the table, so that its next hello hears of its death.
  private func die(_ death: Domain.Death) {
    leak(self)
    record?.abandon()
    table.forget(self)
    guard let link else { return key == nil ? end() : () }
    link.close(after: death)
    end()
  }

  /// Ends the tab as a stop would, because another node is about to restore it.
  private func handOver() {
    guard let session else { return }
    session.stopListening()
    SchedulerExecutor(session.scheduler).start { [self] in
      await table.wait(atMost: Takeovers.handlerTime) { !session.isWorking }
      endCleanly(refusing: .superseded)
    }
  }

  /// The page that signed its user out lives a little longer, to say where the browser goes next.
  private func endSignedOut(from signIn: SignIn) {
    guard let stop = stopWatchingSignOut.take() else { return }
    stop()
    let link = link
    if navigator.visitor?.session.currentSignIn == signIn { end() }
    SchedulerExecutor(domain).start { [self] in
      try? await table.app.clock.sleep(for: Self.signOutGrace)
      end()
      if link?.isOpen == true { link?.refuse(.outdatedScript) }
    }
  }

  /// Returns false if the tab has ended, which is for good.
  @discardableResult
  private func move(to next: Life) -> Bool {
    withLoop {
      switch life {
      case .painted(let claim, let place):
        table.paintedTabs[claim] = nil
        table.unclaimed.remove(place)
      case .parked(let place): table.parked.remove(place)
      case .loading, .connected: break
      case .ended: return false
      }
      life = next
      return true
    }
  }
}

/// The socket of a tab.
protocol TabLink: SessionLink {
  var isPolled: Bool { get }

  /// Tells the client that its tab has died, so that it comes back for its saved state.
  func close(after death: Domain.Death)
}

extension Session {
  /// Whether first paint is all there is to the page, so that it needs no client. Ask before it
  /// connects.
  ///
  /// Every page can navigate, but without a client its links work just as well.
  package var isInert: Bool {
    !tree.canChange && bridge.modules.isEmpty
      && tree.pageHandlers.events.allSatisfy { $0 == Navigator.event }
  }

  /// Whether an event that has arrived has yet to start or to end.
  var isWorking: Bool { hasBacklog || !tree.runningHandlers.isEmpty }
}
