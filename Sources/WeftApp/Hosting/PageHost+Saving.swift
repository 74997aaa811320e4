import WeftCore
import WeftCrypto
import WeftHTTP
import WeftLive

extension PageHost {
  package var savesState: Bool { saver != nil }

  /// Ties a session from first paint to the tab and the user of its socket.
  package func claim(
    _ session: Session, for hello: ClientMessage.Hello, request: Request
  ) async throws(HTTPError) {
    guard let state = session.tabState else { return }
    // Two first visits at once each set a cookie, and the browser keeps the later.
    if let id = request.browserID, id != state.storage.browser.id {
      state.storage.browser = await .of(id, isNew: false, in: state.archive)
    }
    state.header.user = try await user(of: request)
    state.key = request.tabKey(hello.tab)
    if let previous = request.tabKey(hello.previousTab) { await state.inheritScene(of: previous) }
  }

  /// Ends every session, and returns once their state is stored.
  package func drain(waitsForHandlers: Bool = true) async {
    await saver?.drain(waitsForHandlers: waitsForHandlers)
  }

  /// A session for a document that has been live before, with the state that it had.
  func restore(
    for hello: ClientMessage.Hello, request: Request
  ) async throws(HTTPError) -> (Session, start: EpochStart)? {
    guard hello.epoch > 0 || hello.previousTab == hello.tab, let key = request.tabKey(hello.tab),
      let state = await makeTabState(for: request)
    else { return nil }
    (state.key, state.header.user) = (key, try await user(of: request))
    let restoration = try await state.restore(for: hello)
    let savedEvent =
      restoration.mayHaveLostEvent ? await state.savedEvent(in: hello.epoch) : hello.lastEvent
    switch await route(request, pagesOnly: true, state: state, restoration: restoration) {
    case .page(let session):
      session.noteRestore(through: savedEvent)
      return (session, .restored)
    case .response(let response):
      state.end()
      throw HTTPError(response.status)
    }
  }

  /// Nil if the app has no store, and for Weft's own pages.
  func makeTabState(for request: Request) async -> TabState? {
    guard let saver, !request.isReserved else { return nil }
    let id = request.browserID
    return TabState(
      saver: saver,
      browser: await .of(id ?? SecureRandom.token(), isNew: id == nil, in: saver.archive))
  }

  /// A hash of the user's name.
  func user(of request: Request) async throws(HTTPError) -> String? {
    var request = request
    request.context = running.environment
    do {
      return try await running.app.user(of: request).map(StateArchive.digest)
    } catch {
      throw HTTPError(running.response(for: error).status)
    }
  }
}

extension TabState {
  /// The last event of `epoch` whose effects are in the record that has just been restored, or 0.
  fileprivate func savedEvent(in epoch: Int) async -> Int {
    var saved = header
    // A restore keeps the header only of a record that has values too.
    if saved.epoch == 0, owner != nil, let key,
      let values = try? await archive.read(key, where: { $0 == TabHeader.name }),
      let found = try? values[TabHeader.name]?.decoded(as: TabHeader.self),
      found.user == header.user, !found.isCondemned
    {
      saved = found
    }
    return saved.epoch == epoch ? saved.event : 0
  }
}

extension Session {
  /// Starts saving the page's state. Call it just before the session connects.
  package func startSaving() {
    tabState?.start()
  }
}

extension Response {
  /// Gives the browser the id that its state is kept under, or renews it.
  package mutating func identifyBrowser(of session: Session, for request: Request) {
    guard let id = session.tabState?.storage.browser.id, !session.isInert else { return }
    setCookie(
      Request.browserCookie, to: id, maxAge: BrowserValues.lifetime,
      isSecure: request.headers["X-Forwarded-Proto"] == "https")
  }
}

extension Request {
  fileprivate static let browserCookie = "weft-browser"

  /// Only what has the form of an id that Weft made counts as one.
  fileprivate var browserID: String? {
    cookie(Self.browserCookie).flatMap { id in
      let isToken = id.allSatisfy {
        $0.isASCII && ($0.isLetter || $0.isNumber || "-_".contains($0))
      }
      return id.utf8.count == 22 && isToken ? id : nil
    }
  }

  /// No other browser can so much as name this record.
  fileprivate func tabKey(_ tab: String) -> String? {
    tab.isEmpty ? nil : browserID.map { StateArchive.key("tab", $0, tab) }
  }
}
