/// The token in a page's HTML, with which its socket claims the tab of first paint.
///
/// Each response has a new one with nothing that repeats, so its compressed size tells nothing.
enum PageToken {
  /// Makes a token of the index of the page's loop, a random part, and a tag of the sign-in.
  static func make(loopIndex index: Int, for signIn: SignIn?) -> String {
    let random = SecureRandom.token()
    return "\(index).\(random)" + (signIn.map { "." + tag(random, $0) } ?? "")
  }

  /// Returns the index of the loop that issued `token`, if it is a token at all.
  static func loopIndex(in token: String) -> Int? {
    Int(token.prefix { $0 != "." })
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

  /// Returns what a painted tab is kept under, so that a token is of no use without its cookie.
  static func claimKey(_ token: String, browser: String) -> String { "\(browser) \(token)" }

  private static func tag(_ random: String, _ signIn: SignIn) -> String {
    RecordStore.digest(random + signIn.id)
  }
}

extension Request {
  static let browserCookieName = "weft-browser"

  /// The browser's id. Only what has the form of one that Weft made counts.
  package var browser: String? {
    cookie(Self.browserCookieName).flatMap { id in
      let isToken = id.allSatisfy {
        $0.isASCII && ($0.isLetter || $0.isNumber || "-_".contains($0))
      }
      return id.utf8.count == 22 && isToken ? id : nil
    }
  }
}
