import WeftCore
import WeftCrypto
import WeftHTML
import WeftHTTP
import WeftLive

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
  private let context: SessionContext
  private let unclaimed: UnclaimedSessions
  /// Starts every token, so that a socket finds its session's loop with no shared table.
  private let index: Int

  /// `watcher` takes the place of the app's debuggers.
  package init(
    _ running: RunningApp, scheduler: any Scheduler, index: Int = 0,
    archive: StateArchive? = nil,
    watcher: (any SessionWatcher)? = nil
  ) {
    self.running = running
    self.index = index
    saver = archive.map { Saver(archive: $0, scheduler: scheduler) }
    context = SessionContext(
      scheduler: scheduler, environment: running.environment.values,
      watcher: watcher ?? running.debuggers, report: running.report)
    unclaimed = UnclaimedSessions(scheduler: scheduler, clock: running.environment.clock)
    tabs = TabTable(scheduler: scheduler, clock: running.environment.clock)
    tabs.evict = { [weak self] in self?.evict($0, because: $1) }
  }

  /// The index of the host that issued `token`, if it is a token at all.
  package static func index(in token: String) -> Int? {
    Int(token.prefix { $0 != "." })
  }

  package func respond(to request: Request) async -> Response {
    switch await route(request) {
    case .response(let response):
      return response
    case .page(let session):
      var response = Response.html(document(of: session, for: request))
      // With `no-store` the page would stay out of the back/forward cache. A copy that Back brings
      // up has a spent token, and so mounts afresh.
      response.headers.append("Cache-Control", "private, no-cache")
      response.spendFlash(of: request)
      response.identifyBrowser(of: session, for: request)
      return response.compressed(for: request)
    }
  }

  /// The session for a new socket: the one that its token claims, or else one at its URL, with
  /// the state that the tab had.
  ///
  /// - Throws: The status that the URL answers with, if it does not give a page.
  package func session(
    for hello: ClientMessage.Hello, headers: HTTPHeaders, peerAddress: String? = nil
  ) async throws(HTTPError) -> (Session, start: EpochStart) {
    var request = try Request(target: hello.target, headers: headers)
    request.peerAddress = peerAddress
    let painted = unclaimed.claim(hello.token)
    if let (session, start) = try await restore(for: hello, request: request) {
      session.allowNavigation(headers: headers)
      return (session, start)
    }
    if let session = painted {
      try await claim(session, for: hello, request: request)
      session.allowNavigation(headers: headers)
      return (session, hello.isAdopted ? .adopt : .rebuildUnchanged)
    }
    switch await route(request, pagesOnly: true, state: makeTabState(for: request)) {
    case .response(let response):
      throw HTTPError(response.status)
    case .page(let session):
      session.allowNavigation(headers: headers)
      let isUnchanged = !hello.digest.isEmpty && session.firstPaint().digest == hello.digest
      try await claim(session, for: hello, request: request)
      return (session, isUnchanged ? .rebuildUnchanged : .rebuildChanged)
    }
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
        Navigator.root(ofIsland: view), url: "island:\(name)", context: context
      ) { $0.documentHead?.islandNumber = number }
      session.allowNavigation(headers: [:])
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

  /// Runs the route for a request. A page is rendered, but nothing holds its session yet.
  package func route(_ request: Request, pagesOnly: Bool = false) async -> Outcome {
    await route(request, pagesOnly: pagesOnly, state: nil)
  }

  /// A socket's page has the `state` that it is given, and first paint makes its own.
  func route(
    _ request: Request, pagesOnly: Bool, state: TabState?, restoration: Restoration? = nil
  ) async -> Outcome {
    if let script = ClientScript.response(to: request) { return .response(script) }

    let matches = running.matches(for: request)
    var request = request
    request.context = running.environment
    do {
      for match in matches where match.method.answers(request.method) {
        request.parameters = match.parameters
        switch match.action {
        case .page(let load):
          let page = try await load(request)
          let root = Navigator.root(
            showing: page, at: PageLocation(request.target), flash: pagesOnly ? nil : request.flash,
            in: running)
          let state = pagesOnly ? state : await makeTabState(for: request)
          let session = try Session(root, url: request.target, context: context) {
            $0.stateKeeper = state
            if let restoration { $0.restoration = restoration }
          }
          state?.session = session
          return .page(session)
        case .respond(let respond):
          if !pagesOnly, let response = try await respond(request) { return .response(response) }
        }
      }
      return .response(refusal(of: request, matches: matches))
    } catch {
      return .response(running.response(for: error))
    }
  }

  /// A page's first paint. Its session is kept only if a socket will come for it.
  private func document(of session: Session, for request: Request) -> String {
    let shell = request.isReserved ? .plain : running.shell
    if session.isInert { return shell.document(inert: session.firstPaint(), for: request) }
    let token = "\(index).\(SecureRandom.token())"
    if request.method == .get { unclaimed.add(session, token: token) }
    return shell.document(session.firstPaint(), token: token)
  }

  private func refusal(of request: Request, matches: [Router.Match]) -> Response {
    // Browsers ask for this unprompted, and log a 404 as an error.
    if request.path == "/favicon.ico" { return Response(status: .noContent) }

    let methods = matches.filter { !$0.isCatchAll }.map(\.method)
    guard !methods.isEmpty, !methods.contains(where: { $0.answers(request.method) }) else {
      return running.response(for: HTTPError(.notFound))
    }
    let names = Set(methods.flatMap { $0 == .get ? ["GET", "HEAD"] : [$0.name] })
    var response = running.response(for: HTTPError(.methodNotAllowed))
    response.headers.append("Allow", names.sorted().joined(separator: ", "))
    return response
  }
}

extension HTTPMethod {
  fileprivate func answers(_ requested: HTTPMethod) -> Bool {
    self == requested || (self == .get && requested == .head)
  }
}
