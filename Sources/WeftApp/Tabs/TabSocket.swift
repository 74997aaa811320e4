/// The sending side of an open WebSocket, on its tab's loop.
package protocol SocketOutput: AnyObject {
  /// Whether HTTP requests stand in for the socket.
  var isPolled: Bool { get }
  func send(text: [UInt8])
  func close(code: UInt16, reason: String)
}

extension SocketOutput {
  package var isPolled: Bool { false }
}

/// Joins a socket to its tab, on the tab's loop.
///
/// ``connect(_:upgrade:in:)`` is the one way in. It resumes the tab that the document has here,
/// restores the one that it had elsewhere, claims the one of its first paint, or mounts one afresh.
package final class TabSocket: TabLink {
  package static let path = "/_weft/socket"
  /// Other sites may open this one, so it leads to no page.
  package static let islandPath = "/_weft/island-socket"
  /// This close code tells the client that its URL is no longer a page.
  package static let goneCode: UInt16 = 4000
  /// This close code tells the client to load the page again.
  package static let reloadCode: UInt16 = 4001
  /// This close code tells the client that its tab has trapped.
  package static let trapCode: UInt16 = 4002
  /// This close code tells the client to connect again, with the cookies that it has by now.
  package static let identifyCode: UInt16 = 4003
  /// This close code tells the client that the server is busy or stopping (RFC 6455's registry).
  package static let tryLaterCode: UInt16 = 1013

  /// The most bytes of messages that wait for a tab which is stalled.
  private static let mostWaiting = 8 << 20

  package var isOpen: Bool { withLoop { !hasClosed } }
  var isPolled: Bool { socket.isPolled }
  /// The tab that this socket has joined, or is loading.
  package private(set) var tab: LiveTab?
  private let socket: any SocketOutput
  private var attempt = 0
  private var hasClosed = false
  private var waitingByteCount = 0
  /// The task that finds the tab, while it runs.
  private var connecting: Task<Void, Never>?

  package init(_ socket: any SocketOutput) {
    self.socket = socket
  }

  package func open(_ hello: ClientMessage.Hello, upgrade: Request, in tabs: TabTable) {
    let prefix = tabs.app.prefix
    let upgrade = prefix.removed(from: upgrade) ?? upgrade
    let isIsland = upgrade.path == Self.islandPath
    guard let target = isIsland ? hello.target : prefix.removed(from: hello.target) else {
      return socket.close(code: Self.goneCode, reason: "The page is not under \(prefix.path)/.")
    }
    var hello = hello
    hello.target = target
    attempt = hello.attempt
    connecting = SchedulerExecutor(tabs.context.scheduler).start { [self, hello] in
      do {
        try await connect(hello, upgrade: upgrade, in: tabs)
      } catch {
        let witness = tab?.domain.witness
        tab.take()?.disconnect(self, attempt: attempt)
        if isOpen { close(for: error, isIsland: isIsland, witness: witness, in: tabs) }
      }
      connecting = nil
    }
  }

  // MARK: The way in

  private func connect(_ hello: ClientMessage.Hello, upgrade: Request, in tabs: TabTable)
    async throws
  {
    let app = tabs.app
    let shell = hello.target.hasPrefix("/_weft/") ? .plain : app.shell
    guard ClientScript.isCurrent(hello.script, for: shell) else {
      throw ProtocolViolation.outdatedScript
    }
    let key = LiveTab.Key(
      id: hello.tab, browser: upgrade.cookie(Request.browserCookieName) ?? "",
      tokenHash: hello.token.hashValue, isIsland: upgrade.path == Self.islandPath)
    // An island is on another site's page, and has no visitor of ours.
    let request =
      key.isIsland
      ? upgrade : try await app.gatekeeper.identify(upgrade).retargeted(to: hello.target)
    if !key.isIsland, PageToken.isAnotherUsers(hello.token, than: request.session.storedSignIn) {
      tabs[key]?.end(refusing: .superseded)
      throw ProtocolViolation.outdatedScript
    }

    // This task has the loop's table. What runs the app's code, it has done in the tab's domain.
    let activity = Activity("Loading \(PageLocation(hello.target).path.prefix(200))")
    func inDomain<Value>(of tab: LiveTab, _ work: @escaping () async throws -> Value) async throws
      -> Value
    {
      do { return try await tab.domain.call(activity, timer: tabs.meter, work) } catch let death
        as Domain.Death
      {
        tab.end()
        throw death
      }
    }

    // Resume the tab that the document has here, if the visitor may still see its page.
    try checkTurn(of: key, in: tabs)
    if let tab = tabs[key], !tab.isLoading {
      let isResumed = try await inDomain(of: tab) { [self] in
        try await resume(tab, as: key, hello: hello, request: request, in: tabs)
      }
      if isResumed { return }
    }

    let painted = request.browser.flatMap {
      tabs.paintedTabs[PageToken.claimKey(hello.token, browser: $0)]
    }
    let wasLive = hello.epoch > 0 || hello.previousTab == hello.tab
    let browser = wasLive && app.archive != nil && !request.isReserved ? request.browser : nil
    let claimed = key.isIsland || browser != nil ? nil : painted
    if claimed == nil {
      painted?.end()
      try await app.memory?.admitVisitor()
    }
    let tab: LiveTab
    if key.isIsland {
      tab = LiveTab(in: tabs, domain: Domain(in: tabs.domains), visitor: nil)
      tab.navigator.region = Region(of: upgrade)
    } else if let claimed {
      tab = claimed
    } else {
      let id = request.browser ?? SecureRandom.token()
      tab = await tabs.makeTab(for: request, browser: id, in: Domain(in: tabs.domains))
    }
    let url = key.isIsland ? "island:" : request.target
    app.startJournal(in: tab.domain, at: url, for: tab.navigator.visitor?.session)
    try take(tab, as: key, hello, in: tabs)

    try await inDomain(of: tab) { [self] in
      var origin = PageOrigin.mountedAfresh
      if key.isIsland {
        try await mountIsland(hello, upgrade: upgrade, in: app)
      } else if let browser {
        // Restore the tab that the document had in another session.
        origin = try await restore(tab, hello: hello, request: request, browser: browser, in: app)
      } else if claimed != nil {
        // Claim the tab that rendered the document's first paint.
        _ = try await page(at: tab.navigator.target, request, for: .guards, in: app)
        await tab.record?.open(for: hello, request: request)
        origin = .firstPaint
      } else {
        // Mount the document's URL afresh.
        let flash = PageToken.flash(in: hello.token, for: request.browser, by: app.gatekeeper)
        try await mount(tab, request, flash: flash, in: app)
        await tab.record?.open(for: hello, request: request)
      }
      try loadingTab().connect(self, hello: hello, upgrade: request, origin: origin)
    }
  }

  /// Returns false if the tab cannot go on for this hello.
  private func resume(
    _ tab: LiveTab, as key: LiveTab.Key, hello: ClientMessage.Hello, request: Request,
    in tabs: TabTable
  ) async throws -> Bool {
    guard tab.canResume(hello, upgrade: request) else { return false }
    if let visitor = tab.navigator.visitor {
      let purpose: Router.Purpose = visitor.hasSameCookies(as: request) ? .guards : .openPage
      _ = try await page(at: tab.navigator.target, request, for: purpose, in: tabs.app)
    }
    guard tab.canResume(hello, upgrade: request) else { return false }
    try withLoop {
      try checkTurn(of: key, in: tabs)
      self.tab = tab
    }
    tab.resume(on: self, hello: hello, upgrade: request)
    return true
  }

  private func restore(
    _ tab: LiveTab, hello: ClientMessage.Hello, request: Request, browser: String,
    in app: RunningApp
  ) async throws -> PageOrigin {
    let saved: TabHeader?
    do {
      saved = try await tab.record?.claim(for: hello, request: request, browser: browser)
    } catch {
      // The store has reported why it cannot be read. The client tries again, and the state waits.
      throw HTTPError(.serviceUnavailable)
    }
    try await mount(tab, request, in: app)
    return .restored(
      savedEvent: saved?.savedEvent(for: hello) ?? RestorePoint.noRecord,
      cleanEnd: saved?.cleanEnd(for: hello).map { PageOrigin.CleanEnd(sight: $0.sight) })
  }

  private func mount(
    _ tab: LiveTab, _ request: Request, flash: String? = nil, in app: RunningApp
  ) async throws {
    guard let page = try await page(at: request.target, request, for: .openPage, in: app) else {
      throw HTTPError(.notFound)
    }
    try await tab.record?.noteRestoreAttempt()
    try loadingTab().mount(page, at: request.target, flash: flash)
  }

  private func mountIsland(_ hello: ClientMessage.Hello, upgrade: Request, in app: RunningApp)
    async throws
  {
    guard let (view, claims) = try await app.islands?.load(hello.token, in: app.environment) else {
      throw HTTPError(.notFound, "The app has no islands.")
    }
    let number = try upgrade.query("number", as: Int.self) ?? 0
    try loadingTab().mount(island: view, as: claims, number: number)
  }

  /// Runs the page's route for the socket's visitor. Throws if its answer is anything but the page.
  private func page(
    at target: String, _ request: Request, for purpose: Router.Purpose, in app: RunningApp
  ) async throws -> LoadedPage? {
    let answer = try await app.answer(request.retargeted(to: target), for: purpose)
    guard answer.isPage else { throw HTTPError(answer.response.status) }
    return answer.page
  }

  /// Throws unless this hello may still go ahead. The document's next one can overtake it, on the
  /// way or at any `await`.
  private func checkTurn(of key: LiveTab.Key, in tabs: TabTable) throws {
    guard !tabs.isStopping else { throw HTTPError(.serviceUnavailable) }
    guard isOpen, tabs[key]?.attempt ?? -1 < attempt else { throw ProtocolViolation.superseded }
  }

  /// Makes `tab` the document's, in place of any other.
  private func take(
    _ tab: LiveTab, as key: LiveTab.Key, _ hello: ClientMessage.Hello, in tabs: TabTable
  ) throws {
    try checkTurn(of: key, in: tabs)
    tabs[key]?.end(refusing: .superseded)
    tab.take(hello, key: key)
    self.tab = tab
  }

  /// Returns the tab, unless a later hello or a stop has ended it while it loaded.
  private func loadingTab() throws -> LiveTab {
    guard let tab = withLoop({ tab }), tab.isLoading else { throw ProtocolViolation.superseded }
    return tab
  }

  // MARK: Messages

  package func received(text: [UInt8]) {
    guard let tab, !tab.isLoading else { return refuse(.outOfOrder) }
    waitingByteCount += text.count + 100
    guard waitingByteCount <= Self.mostWaiting || !tab.domain.isRunning else {
      self.tab.take()?.disconnect(self, attempt: attempt)
      return refuse(.tooFast)
    }
    tab.domain.scheduleConfined { [self] in
      let session = withLoop {
        waitingByteCount -= text.count + 100
        return tab.attempt == attempt ? tab.session : nil
      }
      session?.receive(text)
    }
  }

  package func send(frame: [UInt8]) {
    withLoop { socket.send(text: frame) }
  }

  package func closed() {
    hasClosed = true
    connecting?.cancel()
    tab.take()?.disconnect(self, attempt: attempt)
  }

  package func refuse(_ violation: ProtocolViolation) {
    let code =
      switch violation {
      case .unsupportedVersion, .outdatedScript: Self.reloadCode
      case .stopping: CloseCode.goingAway
      case .accessInDoubt: Self.identifyCode
      default: CloseCode.policyViolation
      }
    withLoop { socket.close(code: code, reason: violation.rawValue) }
  }

  func close(after death: Domain.Death) {
    socket.close(
      code: death.isToBlame ? Self.trapCode : Self.tryLaterCode, reason: "The page has failed.")
  }

  /// Only the developer of an island's host is told more than the status.
  private func close(
    for error: any Error, isIsland: Bool, witness: (any DomainWitness)?, in tabs: TabTable
  ) {
    var refusal = HTTPError(.internalServerError)
    switch error {
    case let violation as ProtocolViolation: return refuse(violation)
    case let death as Domain.Death: return close(after: death)
    case let error as HTTPError: refusal = error
    case is Redirect where isIsland:
      refusal = HTTPError(.forbidden, "The island redirects before it shows.")
    case let redirect as Redirect: refusal = HTTPError(redirect.response.status)
    default:
      // The error is reported for the tab that was loading, so that its trail is recorded.
      let domain = Domain(in: tabs.domains)
      domain.witness = witness
      domain.schedule { [report = tabs.app.report] in report(error) }
    }
    // A server's fault may pass, so the client is left to try again.
    let fault = refusal.status == .serviceUnavailable ? Self.tryLaterCode : CloseCode.internalError
    let code = refusal.status.code >= 500 ? fault : Self.goneCode
    socket.close(
      code: code, reason: isIsland ? refusal.message : "The page answers \(refusal.status).")
  }
}

extension ClientMessage.Hello {
  /// Reads a socket's first message.
  package init(parsing text: [UInt8]) throws(ProtocolViolation) {
    guard case .hello(let hello) = try ClientMessage(parsing: text) else { throw .outOfOrder }
    self = hello
  }
}
