import WeftCrypto

/// The token in a page's HTML, with which its socket claims the session of first paint.
///
/// Each response has a new one with nothing that repeats, so its compressed size tells nothing.
enum PageToken {
  /// The index of the loop, a random part, and for a user a tag of their sign-in.
  static func make(index: Int, for signIn: SignIn?) -> String {
    let random = SecureRandom.token()
    return "\(index).\(random)" + (signIn.map { "." + tag(random, $0) } ?? "")
  }

  /// Whether the page with this token was rendered for someone else, or for a sign-in that is over.
  static func isAnotherUsers(_ token: String, than signIn: SignIn?) -> Bool {
    let parts = token.prefix { $0 != "~" }.split(separator: ".", maxSplits: 2).map(String.init)
    guard parts.count > 1 else { return false }
    return parts.dropFirst(2).first != signIn.map { tag(parts[1], $0) }
  }

  /// First paint uses up the flash message, which a node that mounts the page afresh needs too.
  static func suffix(carrying flash: String?, for browser: String, by keeper: Gatekeeper)
    -> String
  {
    flash.map { "~" + keeper.seal(flash: $0, for: "flash \(browser)") } ?? ""
  }

  static func flash(in token: String, for browser: String?, by keeper: Gatekeeper) -> String? {
    guard let browser, let mark = token.firstIndex(of: "~") else { return nil }
    let sealed = String(token[mark...].dropFirst())
    return keeper.keyring.open(sealed, as: String.self, for: "flash \(browser)")?.value
  }

  /// What an unclaimed session is kept under, so that a token is of no use without its cookie.
  static func claimKey(_ token: String, browser: String) -> String { "\(browser) \(token)" }

  private static func tag(_ random: String, _ signIn: SignIn) -> String {
    StateArchive.digest(random + signIn.id)
  }
}

extension Request {
  static let browserCookieName = "weft-browser"

  /// The browser's id. Only what has the form of one that Weft made counts.
  var browser: String? {
    cookie(Self.browserCookieName).flatMap { id in
      let isToken = id.allSatisfy {
        $0.isASCII && ($0.isLetter || $0.isNumber || "-_".contains($0))
      }
      return id.utf8.count == 22 && isToken ? id : nil
    }
  }
}
