// The cookies of the session and of the flash message.
extension Gatekeeper {
  package static let sessionCookie = "weft-session"
  static let flashCookie = "weft-flash"
  private static let flashLifetime = Duration.seconds(60)

  /// An empty session, unless the request's cookie is genuine and still holds.
  func session(of request: Request) async -> CookieSession {
    var state = CookieSession.State(isWritable: true)
    if let cookie = request.cookie(Self.sessionCookie),
      let opened = keyring.open(cookie, as: SessionContents.self, for: Self.sessionCookie)
    {
      let holds = await signOuts.holds(opened.value.signIn)
      if holds { (state.stored, state.current) = (opened.value, opened.value) }
      if holds { state.expires = opened.expires }
      state.needsRewrite = opened.hasEarlierKey || !holds
    }
    return CookieSession(state, of: self)
  }

  func cookieValue(of contents: SessionContents, expires: Int) -> String {
    keyring.seal(contents, for: Self.sessionCookie, expires: expires)
  }

  /// The cookie's value for a user who signs in at this moment.
  package func cookieValue(signingIn user: String) -> String {
    cookieValue(of: SessionContents(signIn: signOuts.makeSignIn(of: user)), expires: nextExpiry)
  }

  func write(_ session: CookieSession, to response: inout Response) {
    let (state, isChanged) = session.state.withLock { state in
      let isChanged = state.current != state.stored
      if isChanged { (state.stored, state.expires) = (state.current, nextExpiry) }
      return (state, isChanged)
    }
    // A shared cache must hold neither a session's cookie nor what was made for its user.
    let caching = response.headers.list("Cache-Control").map { $0.lowercased() }
    let isShared = !caching.isEmpty && !caching.contains { $0 == "private" || $0 == "no-store" }
    let writes = isChanged || state.needsRewrite && !isShared
    if writes && isShared || caching.isEmpty && (writes || !state.current.isEmpty) {
      response.headers["Cache-Control"] = "private, no-cache"
    }
    guard writes else { return }
    guard !state.current.isEmpty else { return response.removeCookie(Self.sessionCookie) }
    response.setCookie(
      Self.sessionCookie, to: cookieValue(of: state.current, expires: state.expires),
      maxAge: isChanged ? sessionLifetime : .milliseconds(state.expires - keyring.now))
  }

  func flash(of request: Request) -> String? {
    request.cookie(Self.flashCookie).flatMap {
      keyring.open($0, as: String.self, for: Self.flashCookie)?.value
    }
  }

  func writeFlash(to response: inout Response) {
    guard let flash = response.flash.take() else { return }
    response.setCookie(
      Self.flashCookie, to: seal(flash: flash, for: Self.flashCookie), maxAge: Self.flashLifetime)
  }

  func seal(flash: String, for purpose: String) -> String {
    let expires = keyring.now + Self.flashLifetime.wholeMilliseconds
    return keyring.seal(Self.shortened(flash), for: purpose, expires: expires)
  }

  /// More might not fit in a cookie.
  static func shortened(_ flash: String) -> String { String(flash.unicodeScalars.prefix(300)) }

  private var nextExpiry: Int {
    let (time, overflows) = keyring.now.addingReportingOverflow(sessionLifetime.wholeMilliseconds)
    return overflows ? .max : time
  }
}
