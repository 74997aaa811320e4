/// What a live page has for the browser's cookies, which only an HTTP response can set. The client
/// posts it, sealed, and then loads the next page. Any node can take it, but only from that browser.
package struct Handover: Codable {
  /// The command with the arguments of `leave`, but for the last: the path, `#` and the sealed text.
  package static let command = "handOver"
  /// Logs hide the rest of an argument with this prefix.
  static let path = TransferNames.pathPrefix + "cookies"
  static let module = "cookies"
  private static let lifetime = 60_000

  private let before: SessionContents
  private let after: SessionContents
  private let flash: String?

  /// Returns the command's last argument.
  static func argument(for session: CookieSession, flash: String?, browser: String) -> String? {
    guard let keyring = session.gatekeeper?.keyring else { return nil }
    let handover = session.state.withLock {
      Handover(before: $0.stored, after: $0.current, flash: flash.map(Gatekeeper.shortened))
    }
    let expires = keyring.now + lifetime
    return path + "#" + keyring.seal(handover, for: purpose(browser), expires: expires)
  }

  /// Changes the request's session as the live page changed its own.
  static func respond(to request: Request, gatekeeper: Gatekeeper) async -> Response {
    let text = String(decoding: request.body.prefix(16 << 10), as: UTF8.self)
    guard request.method == .post, !gatekeeper.isForgery(request), let browser = request.browser,
      let handover = gatekeeper.keyring.open(text, as: Self.self, for: purpose(browser))?.value,
      await handover.holds(by: gatekeeper.signOuts)
    else { return .text("This change is another browser's, or has expired.", status: .forbidden) }
    handover.apply(to: request.session)
    var response = Response(status: .noContent)
    response.flash = handover.flash
    return response
  }

  /// The store vouches for a new sign-in only once its cookie is set.
  private func holds(by signOuts: SignOuts) async -> Bool {
    guard let signIn = after.signIn, signIn != before.signIn else {
      return (try? await signOuts.holds(after.signIn)) == true
    }
    await signOuts.confirm(signIn)
    return !signOuts.isOver(signIn)
  }

  /// Another tab may have changed the cookie since this page's socket opened.
  private func apply(to session: CookieSession) {
    guard before.signIn == nil || before.signIn == after.signIn else {
      return session.state.withLock { $0.current = after }
    }
    if session.storedSignIn != before.signIn {
      if after.signIn != before.signIn { session.state.withLock { $0.current = after } }
      return
    }
    let merged = session.state.withLock { state in
      var contents = SessionContents(signIn: after.signIn, values: state.current.values)
      for name in Set(before.values.keys).union(after.values.keys)
      where before.values[name] != after.values[name] {
        contents.values[name] = after.values[name]
      }
      return contents
    }
    // Each tab's share fits the cookie, but both together may not.
    let fits = session.size(of: merged) <= CookieSession.maximumSize
    session.state.withLock { $0.current = fits ? merged : after }
  }

  private static func purpose(_ browser: String) -> String { "handover \(browser)" }
}
