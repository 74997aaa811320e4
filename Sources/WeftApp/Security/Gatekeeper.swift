/// An app's ``SecuritySettings`` at work. It tells who a request is from, and puts the defences on
/// its response. All of the app's event loops share it.
package final class Gatekeeper: Sendable {
  package static let sessionCookie = "weft-session"
  static let flashCookie = "weft-flash"
  private static let flashLifetime = Duration.seconds(60)

  let policy: ContentSecurityPolicy
  let keyring: Keyring
  let signOuts: SignOuts
  private let origins: OriginList
  private let proxies: TrustedProxies
  private let sessionLifetime: Duration
  private let defaultHeaders: HTTPHeaders

  init(
    _ settings: SecuritySettings, secret: String, environment: AppEnvironment, store: RecordStore?
  ) throws(SetupError) {
    guard secret.utf8.count >= Keyring.shortestSecret else {
      throw SetupError(
        description: "The secret has under \(Keyring.shortestSecret) bytes. Set WEFT_SECRET, or "
          + "the app's security.secret, to the output of `openssl rand -hex 32`.")
    }
    origins = try OriginList(settings.origins, in: "security.origins")
    proxies = try TrustedProxies(settings.trustedProxies)
    sessionLifetime = settings.sessionLifetime
    policy = ContentSecurityPolicy.standard.extended(by: settings.contentSecurityPolicy)
    keyring = Keyring(
      secret: secret, earlier: settings.trimmedEarlierSecrets, clock: environment.clock)
    signOuts = SignOuts(
      store: store, sharing: environment.sharing, clock: environment.clock,
      sessionLifetime: sessionLifetime)
    var headers: HTTPHeaders = [
      ContentSecurityPolicy.headerName: policy.header,
      "X-Content-Type-Options": "nosniff",
      "Referrer-Policy": "strict-origin-when-cross-origin",
    ]
    for field in settings.headers.fields { headers[field.name] = field.value }
    defaultHeaders = headers
  }

  /// Returns `request` as routes see it: with its real client, and with its cookie session.
  ///
  /// - Throws: A 503 if there is no telling whether its sign-in holds.
  func identify(_ request: Request) async throws(HTTPError) -> Request {
    var request = proxies.resolve(request)
    request.visitor = try await session(of: request)
    return request
  }

  /// Takes the last step of every response. A header that the app has set stays.
  func finish(_ response: inout Response, for request: Request) async {
    if request.session.isChanged, let signIn = request.session.currentSignIn {
      await signOuts.record(signIn)
      if let old = request.session.storedSignIn, old != signIn { signOuts.noteReplacement(of: old) }
    }
    write(request.session, to: &response)
    writeFlash(to: &response)
    for field in defaultHeaders.fields where response.headers[field.name] == nil {
      response.headers.append(field.name, field.value)
    }
    if request.isSecure || request.claimsHTTPS { response.markCookiesSecure() }
  }

  // MARK: Other sites

  /// Whether another site's page has had a browser send `request` to change something.
  ///
  /// A page cannot forge either header. A request with neither is not from a browser, and so has
  /// nobody's cookies but its sender's.
  func isForgery(_ request: Request) -> Bool {
    if [.get, .head, .options].contains(request.method) { return false }
    if origins.contains(originOf: request) { return false }
    guard let site = request.headers["Sec-Fetch-Site"] else { return request.hasOtherOrigin }
    return site != "same-origin" && site != "none"
  }

  /// Whether a WebSocket handshake comes from a page of a site that the app does not trust. Its
  /// script could otherwise mount pages with the visitor's cookies and read them.
  func isFromAnotherSite(_ upgrade: Request) -> Bool {
    proxies.resolve(upgrade).hasOtherOrigin && !origins.contains(originOf: upgrade)
  }

  // MARK: Cookies

  /// Returns an empty session, unless the request's cookie is genuine and still holds.
  private func session(of request: Request) async throws(HTTPError) -> CookieSession {
    var state = CookieSession.State(isWritable: true)
    if let cookie = request.cookie(Self.sessionCookie),
      let opened = keyring.open(cookie, as: SessionContents.self, for: Self.sessionCookie)
    {
      let holds = try await signOuts.holds(opened.value.signIn)
      if holds {
        state.stored = opened.value
        state.current = opened.value
        state.expires = opened.expires
      }
      state.needsRewrite = opened.hasEarlierKey || !holds
    }
    return CookieSession(state, of: self)
  }

  func cookieValue(of contents: SessionContents, expires: Int) -> String {
    keyring.seal(contents, for: Self.sessionCookie, expires: expires)
  }

  /// Returns the cookie's value for a user who signs in at this moment.
  package func cookieValue(signingIn user: String) -> String {
    let signIn = signOuts.makeSignIn(of: user)
    signOuts.vouch(for: signIn)
    return cookieValue(of: SessionContents(signIn: signIn), expires: nextExpiry)
  }

  private func write(_ session: CookieSession, to response: inout Response) {
    let (state, isChanged) = session.state.withLock { state in
      let isChanged = state.current != state.stored
      state.stored = state.current
      if isChanged { state.expires = nextExpiry }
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

  private func writeFlash(to response: inout Response) {
    guard let flash = response.flash.take() else { return }
    response.setCookie(
      Self.flashCookie, to: seal(flash: flash, for: Self.flashCookie), maxAge: Self.flashLifetime)
  }

  func seal(flash: String, for purpose: String) -> String {
    let expires = keyring.now + Self.flashLifetime.wholeMilliseconds
    return keyring.seal(Self.shortened(flash), for: purpose, expires: expires)
  }

  /// Cuts a message to a length that is sure to fit in a cookie.
  static func shortened(_ flash: String) -> String { String(flash.unicodeScalars.prefix(300)) }

  private var nextExpiry: Int {
    let (time, overflows) = keyring.now.addingReportingOverflow(sessionLifetime.wholeMilliseconds)
    return overflows ? .max : time
  }
}

extension Routes {
  /// Lets other sites' pages post to these routes, as a payment or a sign-in service does when it
  /// sends the visitor back. The route has to check by itself that the request is genuine.
  public func allowingCrossSiteRequests() -> some Routes {
    table.changingEntries { $0.allowsCrossSiteRequests = true }
  }
}

extension Request {
  /// Whether any proxy, trusted or not, says that the browser uses HTTPS. Whoever lies about that
  /// loses only their own cookies.
  fileprivate var claimsHTTPS: Bool {
    let schemes =
      ["X-Forwarded-Proto", "X-Forwarded-Scheme", "X-Forwarded-Ssl"].compactMap {
        headers.list($0).first
      }
      + (headers.list("Forwarded").first?.split(separator: ";").map(String.init) ?? [])
    return schemes.contains {
      ["https", "on", "proto=https"].contains($0.lowercased().filter { $0 != "\"" && $0 != " " })
    }
  }

  /// Whether the `Origin` differs from the `Host`. A plain connection may come from a proxy that
  /// has taken off the TLS, so both schemes count as its own.
  fileprivate var hasOtherOrigin: Bool {
    guard let origin = headers["Origin"]?.lowercased() else { return false }
    let host = headers["Host"]?.lowercased() ?? ""
    func matches(_ scheme: String, defaultPort: Int) -> Bool {
      ["", ":\(defaultPort)"].contains { origin + $0 == "\(scheme)://\(host)" }
    }
    return !matches("https", defaultPort: 443) && (isSecure || !matches("http", defaultPort: 80))
  }
}
