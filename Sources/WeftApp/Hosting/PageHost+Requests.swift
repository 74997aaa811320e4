import WeftCrypto

extension PageHost {
  /// Answers any HTTP request. Without `files`, no transfer is found.
  package func respond(to request: Request, files: (any FileSystem)? = nil) async -> Response {
    let (head, page) = await answer(request, files: files)
    guard let page else { return head }
    var response = head
    response.body = Array(document(of: page, for: request).utf8)
    return await response.compressedWithoutBlocking(for: request)
  }

  /// All of ``respond(to:files:)`` but a page's HTML, in place of which this gives its session.
  package func answer(
    _ request: Request, files: (any FileSystem)?
  ) async -> (response: Response, page: PaintedPage?) {
    let request = await running.admit(request)
    var response: Response
    var page: PaintedPage?
    if let own = await ownResponse(to: request, files: files) {
      response = own
    } else {
      let session: Session?
      let flash = running.gatekeeper.flash(of: request)
      (response, session) = await load(
        request, pagesOnly: false, state: nil, restoration: nil, flash: flash)
      page = session.map { paint($0, for: request, into: &response) }
      page?.flash = flash
    }
    running.islands?.hosts.share(&response, for: request)
    running.gatekeeper.finish(&response, for: request)
    return (response, page)
  }

  /// Runs the route for a socket's page, which has the `state` that it is given.
  func route(
    _ request: Request, state: TabState?, restoration: Restoration? = nil, flash: String? = nil
  ) async -> Outcome {
    let (response, session) = await load(
      request, pagesOnly: true, state: state, restoration: restoration, flash: flash)
    return session.map(Outcome.page) ?? .response(response)
  }

  /// The answer to a request that no route of the app's has a say in.
  private func ownResponse(to request: Request, files: (any FileSystem)?) async -> Response? {
    guard request.isReserved else { return nil }
    if request.path == Handover.path {
      return await Handover.respond(to: request, gatekeeper: running.gatekeeper)
    }
    if let preflight = running.islands?.hosts.preflight(request) { return preflight }
    if let files, Transfers.isTransfer(request) {
      return await running.respond(toTransfer: request, files: files)
    }
    return running.files.response(to: request) ?? ClientScript.response(to: request)
  }

  /// A page is rendered, but nothing holds its session yet. First paint makes its own state.
  private func load(
    _ request: Request, pagesOnly: Bool, state: TabState?, restoration: Restoration?, flash: String?
  ) async -> (Response, Session?) {
    let (gatekeeper, matches) = (running.gatekeeper, running.matches(for: request))
    do {
      for match in matches
      where match.method.answers(request.method) && (match.isPage || !pagesOnly) {
        if !match.entry.allowsCrossSiteRequests, gatekeeper.isForgery(request) {
          throw HTTPError(.forbidden, "This request came from another site.")
        }
        guard let (response, page) = try await match.answer(request, gatekeeper: gatekeeper) else {
          continue
        }
        guard let page else {
          // Files come compressed as far as that helps.
          guard match.entry.files == nil else { return (response, nil) }
          return (await response.compressedWithoutBlocking(for: request), nil)
        }
        let root = Navigator.root(
          showing: page, at: PageLocation(request.target),
          flash: flash, in: running)
        let state = pagesOnly ? state : await makeTabState(for: request)
        let session = try Session(
          root, url: request.target, context: context, observer: tap(for: request.target)
        ) {
          $0.stateKeeper = state
          $0.bridge?.secretObserver = state
          state?.bridge = $0.bridge
          if let restoration { $0.restoration = restoration }
        }
        state?.session = session
        return (response, session)
      }
      return (refusal(of: request, matches: matches), nil)
    } catch {
      return (running.response(for: error), nil)
    }
  }

  /// Writes the headers of a page's first paint.
  private func paint(
    _ session: Session, for request: Request, into response: inout Response
  ) -> PaintedPage {
    response.headers["Content-Type"] = "text/html; charset=utf-8"
    // With `no-store` the page would stay out of the back/forward cache. A copy that Back brings
    // up has a spent token, and so mounts afresh.
    let isStored = !response.headers.list("Cache-Control").contains("no-store")
    if isStored { response.headers["Cache-Control"] = "private, no-cache" }
    if request.cookie(Gatekeeper.flashCookie) != nil {
      response.removeCookie(Gatekeeper.flashCookie)
    }
    let signIn = request.session.state.withLock { $0.current.signIn }
    guard !session.isInert else {
      return PaintedPage(session: session, browser: nil, signIn: signIn)
    }
    let browser = session.tabState?.storage.browser.id ?? request.browser ?? SecureRandom.token()
    response.setCookie(Request.browserCookieName, to: browser, maxAge: BrowserValues.lifetime)
    return PaintedPage(session: session, browser: browser, signIn: signIn)
  }

  /// A page's HTML. Its session is kept only if a socket will come for it.
  private func document(of page: PaintedPage, for request: Request) -> String {
    let shell = request.isReserved ? .plain : running.shell
    let paint = page.session.firstPaint()
    guard let browser = page.browser else { return shell.document(inert: paint, for: request) }
    let token =
      PageToken.make(index: index, for: page.signIn)
      + PageToken.suffix(carrying: page.flash, for: browser, by: running.gatekeeper)
    if request.method == .get {
      unclaimed.add(page.session, token: PageToken.claimKey(token, browser: browser))
    }
    return shell.document(paint, token: token, in: running)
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
