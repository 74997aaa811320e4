/// Who is signed in, and a few values, in a cookie that the visitor can neither read nor change.
///
/// ```swift
/// Route(.post, "/sign-in") { request in
///   try request.session.signIn(try await checkPassword(request.form))
///   throw Redirect(to: "/orders")
/// }
/// ```
///
/// Views get it from `@Environment(\.session)`. A change from a live page is followed by a page
/// load: of where the handler navigates next, or else of the same URL.
public struct CookieSession: Sendable {
  struct State {
    /// What the browser holds.
    var stored = SessionContents()
    var current = SessionContents()
    /// When the cookie expires, in milliseconds since 1970.
    var expires = Int.max
    /// Whether the cookie is to be written even if nothing changes.
    var needsRewrite = false
    /// Whether a change could reach a browser.
    var isWritable = false
    /// Whether a live page has yet to act on a change.
    var hasNews = false
    var onChange: (@Sendable () -> Void)?
  }

  /// Browsers drop a cookie whose name and value have over 4,096 bytes.
  static let maximumSize = 4_000

  let state: Locked<State>
  let gatekeeper: Gatekeeper?

  init(_ state: State = State(), of gatekeeper: Gatekeeper? = nil) {
    self.state = Locked(state)
    self.gatekeeper = gatekeeper
  }

  /// The name that was given to ``signIn(_:)``, or nil if nobody is signed in.
  public var user: String? {
    guard let signIn = currentSignIn else { return nil }
    let isStored = signIn == storedSignIn
    // A page that signs in is told to load again. If its client stays, no sign-out will end it.
    return isStored || gatekeeper?.signOuts.isOver(signIn) != true ? signIn.user : nil
  }

  /// The value that was set for `name`.
  public subscript(name: String) -> String? { state.withLock { $0.current.values[name] } }

  /// Sets a value, or with nil removes it.
  ///
  /// - Throws: A ``CookieSessionError`` if the session would not fit its cookie, which holds about 2,800
  ///   bytes. The session then stays as it was.
  public func set(_ name: String, to value: String?) throws(CookieSessionError) {
    try change { contents, _ in contents.values[name] = value }
  }

  /// Signs in the user with this name or id. The values stay, unless they are another user's, whose
  /// open pages in this browser then load again.
  public func signIn(_ user: String) throws(CookieSessionError) {
    try change { contents, gatekeeper in
      if contents.signIn?.user == user { return }
      if contents.signIn != nil { contents.values = [:] }
      contents.signIn = gatekeeper.signOuts.makeSignIn(of: user)
    }
  }

  /// Empties the session, and signs its user out as ``signOut(user:)`` does.
  public func signOut() async throws(CookieSessionError) {
    let signIn = state.withLock { state in
      defer { state.current = SessionContents() }
      return state.current.signIn
    }
    defer { announceChange() }
    if let signIn { try await gatekeeper?.signOuts.signOut(signIn.user, notBefore: signIn.time) }
  }

  /// Signs a user out in every browser: their live pages end, and their cookies stop working.
  ///
  /// - Throws: A ``CookieSessionError`` if the session store could not record it. Their pages end all the
  ///   same, but a copy of a cookie may work again after a restart.
  public func signOut(user: String) async throws(CookieSessionError) {
    guard user != self.user else { return try await signOut() }
    guard let gatekeeper else { throw .noCookie }
    try await gatekeeper.signOuts.signOut(user, notBefore: 0)
  }

  /// The sign-in that the browser's cookie has.
  var storedSignIn: SignIn? { state.withLock { $0.stored.signIn } }
  /// The sign-in with the changes that the browser has yet to get.
  var currentSignIn: SignIn? { state.withLock { $0.current.signIn } }

  var isChanged: Bool { state.withLock { $0.current != $0.stored } }

  /// When the cookie expires, in milliseconds since 1970, or nil if there is none.
  var expiry: Int? { state.withLock { $0.expires == .max ? nil : $0.expires } }

  var hasExpired: Bool { expiry.map { $0 <= gatekeeper?.keyring.now ?? 0 } ?? false }

  /// Returns false once the cookie has expired or its user has signed out, and if that cannot be
  /// checked.
  func stillHolds() async -> Bool {
    guard let gatekeeper else { return true }
    guard !hasExpired else { return false }
    return (try? await gatekeeper.signOuts.holds(storedSignIn)) == true
  }

  /// Returns whether there is a change that nobody has acted on, which the caller then has to.
  func takeNews() -> Bool {
    state.withLock { exchange(&$0.hasNews, with: false) }
  }

  func size(of contents: SessionContents) -> Int {
    gatekeeper?.cookieValue(of: contents, expires: .max).utf8.count ?? 0
  }

  private func change(_ change: (inout SessionContents, Gatekeeper) -> Void)
    throws(CookieSessionError)
  {
    guard let gatekeeper, state.withLock({ $0.isWritable }) else { throw .noCookie }
    let size = state.withLock { state in
      var contents = state.current
      change(&contents, gatekeeper)
      let size = self.size(of: contents)
      if size <= Self.maximumSize { state.current = contents }
      return size
    }
    guard size <= Self.maximumSize else {
      throw CookieSessionError(
        description: "The session's cookie would have \(size) bytes, and may have "
          + "\(Self.maximumSize). Keep large values in a database, and their ids in the session.")
    }
    announceChange()
  }

  private func announceChange() {
    let onChange = state.withLock { state in
      state.hasNews = state.current != state.stored
      return state.onChange
    }
    onChange?()
  }
}

extension Request {
  /// The visitor's session. A change goes out with the response, even if the route throws.
  public var session: CookieSession { visitor as? CookieSession ?? CookieSession() }
}

/// A ``CookieSession`` could not be changed.
public struct CookieSessionError: Error, CustomStringConvertible {
  /// The cause and its remedy.
  public let description: String

  static let noCookie = CookieSessionError(
    description: "The session cannot change in an island, in a static render or in a browser "
      + "that refuses cookies.")
}

/// What a session's cookie holds.
struct SessionContents: Codable, Equatable, Sendable {
  var signIn: SignIn?
  var values: [String: String] = [:]

  var isEmpty: Bool { signIn == nil && values.isEmpty }
}

/// One time that a user signed in.
struct SignIn: Codable, Equatable, Sendable {
  let user: String
  /// When it was, in milliseconds since 1970.
  let time: Int
  /// Pages and their saved state belong to it, and so cannot outlast it.
  var id = SecureRandom.token()
  /// Whether the store has to vouch for it. A cookie in format 1 leaves this out.
  var isRecorded: Bool? = true
}
