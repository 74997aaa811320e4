/// Answers an app's requests and holds its sessions on one event loop, with no I/O of its own.
///
/// Use it only on its scheduler's thread, and call its async methods from a task that stays there.
package final class PageHost {
  package static let socketPath = "/_weft/socket"
  /// Other sites may open this one, so it leads to no page.
  package static let islandSocketPath = "/_weft/island-socket"

  package enum Outcome {
    case page(Session)
    case response(Response)
  }

  let tabs: TabTable
  let running: RunningApp
  /// Nil if the app has no store.
  let saver: Saver?
  let context: SessionContext
  let unclaimed: UnclaimedSessions
  /// Starts every token, so that a socket finds its session's loop with no shared table.
  let index: Int
  private let watcher: (any SessionWatcher)?

  func tap(for url: String) -> SessionTap? {
    url.hasPrefix("/_weft/")
      ? nil : watcher.map { SessionTap(url: url, context: context, watcher: $0) }
  }

  /// `watcher` takes the place of the app's debuggers.
  package init(
    _ running: RunningApp, scheduler: any Scheduler, index: Int = 0,
    archive: StateArchive? = nil, meter: SessionMeter? = nil,
    watcher: (any SessionWatcher)? = nil
  ) {
    self.running = running
    self.index = index
    self.watcher = watcher ?? running.debuggers
    saver = archive.map { Saver(archive: $0, scheduler: scheduler) }
    context = SessionContext(
      scheduler: scheduler, environment: running.environment.values,
      meter: meter, report: running.report)
    let (clock, limits) = (running.environment.clock, running.limits)
    unclaimed = UnclaimedSessions(scheduler: scheduler, clock: clock, limits: limits)
    tabs = TabTable(scheduler: scheduler, clock: clock, capacity: limits.parkedSessions)
  }

  /// The index of the host that issued `token`, if it is a token at all.
  package static func index(in token: String) -> Int? {
    Int(token.prefix { $0 != "." })
  }

  /// The session for a new socket: the one that its token claims, or else one at its URL, with
  /// the state that the tab had.
  ///
  /// - Throws: The status that the URL answers with, if it does not give a page.
  package func session(
    for hello: ClientMessage.Hello, headers: HTTPHeaders, clientAddress: String? = nil
  ) async throws(HTTPError) -> (Session, origin: PageOrigin) {
    var upgrade = try Request(target: Self.socketPath, headers: headers)
    upgrade.clientAddress = clientAddress
    return try await session(for: hello, upgrade: running.admit(upgrade))
  }

  func session(
    for hello: ClientMessage.Hello, upgrade: Request
  ) async throws(HTTPError) -> (Session, origin: PageOrigin) {
    let request = try upgrade.retargeted(to: hello.target)
    let painted = request.browser.flatMap {
      unclaimed.claim(PageToken.claimKey(hello.token, browser: $0))
    }
    if let (session, origin) = try await restore(for: hello, request: request) {
      session.allowNavigation(for: request)
      return (session, origin)
    }
    if let session = painted {
      try await checkGuards(of: session, upgrade: upgrade, runsLoaders: false)
      try await adopt(session, for: hello, upgrade: upgrade)
      return (session, .firstPaint)
    }
    let flash = PageToken.flash(in: hello.token, for: request.browser, by: running.gatekeeper)
    switch await route(request, state: makeTabState(for: request), flash: flash) {
    case .response(let response):
      throw HTTPError(response.status)
    case .page(let session):
      try await adopt(session, for: hello, upgrade: upgrade)
      return (session, .mountedAfresh)
    }
  }

  /// Ties a session that has been rendered to the tab and the visitor of a socket.
  package func adopt(
    _ session: Session, for hello: ClientMessage.Hello, upgrade: Request
  ) async throws(HTTPError) {
    let request = try await running.admit(upgrade).retargeted(to: hello.target)
    await claim(session, for: hello, request: request)
    session.allowNavigation(for: request)
  }

  /// A fresh session for the island that `token` describes. `number` tells it from the others on
  /// its host's page.
  ///
  /// - Throws: An error whose message the host's developer may see.
  package func island(for token: String, number: Int) async throws(HTTPError) -> Session {
    do {
      guard let (view, name) = try await running.islands?.load(token, in: running.environment)
      else { throw HTTPError(.notFound, "The app has no islands.") }
      let session = try Session(
        Navigator.root(ofIsland: view), url: "island:\(name)", context: context,
        observer: tap(for: "island:\(name)")
      ) { $0.documentHead?.islandNumber = number }
      session.allowNavigation(for: try Request(target: "/"))
      return session
    } catch let error as HTTPError {
      throw error
    } catch is Redirect {
      throw HTTPError(.forbidden, "The island redirects before it shows.")
    } catch {
      running.report(error)
      throw HTTPError(.internalServerError)
    }
  }

  /// Ends every session.
  package func stop() {
    unclaimed.removeAll()
    tabs.removeAll()
  }
}
