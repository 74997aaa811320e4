import WeftCrypto

extension PageHost {
  /// Ties a session from first paint to the tab and the user of its socket.
  func claim(_ session: Session, for hello: ClientMessage.Hello, request: Request) async {
    guard let state = session.tabState else { return }
    // Two first visits at once each set a cookie, and the browser keeps the later.
    if let id = request.browser, id != state.storage.browser.id {
      state.storage.browser = await .of(id, isNew: false, in: state.archive)
    }
    state.header.user = request.signInHash
    (state.key, state.document) = (request.tabKey(hello.tab), hello.document)
    if let previous = request.tabKey(hello.previousTab) { await state.inheritScene(of: previous) }
  }

  /// Ends every session, and returns once their state is stored.
  package func drain(waitsForHandlers: Bool = true) async {
    await saver?.drain(waitsForHandlers: waitsForHandlers)
  }

  /// A session for a document that has been live before, with the state that it had.
  func restore(
    for hello: ClientMessage.Hello, request: Request
  ) async throws(HTTPError) -> (Session, origin: PageOrigin)? {
    guard hello.epoch > 0 || hello.previousTab == hello.tab, let key = request.tabKey(hello.tab),
      let state = await makeTabState(for: request)
    else { return nil }
    (state.key, state.header.user) = (key, request.signInHash)
    state.document = hello.document
    await state.archive.takeovers?.ask(for: key)
    let saved = try await state.restore(for: hello)
    let restoration = Restoration(mayHaveLostEvent: saved.mayLack(eventOf: hello))
    switch await route(request, state: state, restoration: restoration) {
    case .page(let session):
      let end = saved.cleanEnd(for: hello).map { PageOrigin.CleanEnd(sight: $0.sight) }
      return (session, .restored(savedEvent: saved.savedEvent(for: hello), cleanEnd: end))
    case .response(let response):
      state.end()
      throw HTTPError(response.status)
    }
  }

  /// Nil if the app has no store, and for Weft's own pages.
  func makeTabState(for request: Request) async -> TabState? {
    guard let saver, !request.isReserved else { return nil }
    let id = request.browser
    return TabState(
      saver: saver,
      browser: await .of(id ?? SecureRandom.token(), isNew: id == nil, in: saver.archive))
  }
}

extension Session {
  /// Starts saving the page's state. Call it just before the session connects.
  package func startSaving() {
    tabState?.start()
  }
}

extension Request {
  /// Whom a tab's saved state belongs to.
  fileprivate var signInHash: String? { session.storedSignIn.map { StateArchive.digest($0.id) } }

  /// No other browser can so much as name this record.
  fileprivate func tabKey(_ tab: String) -> String? {
    tab.isEmpty ? nil : browser.map { StateArchive.key("tab", $0, tab) }
  }
}
