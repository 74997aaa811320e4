import WeftFoundation

/// An app's secret, and whom it trusts.
///
/// ```swift
/// let security = SecuritySettings(trustedProxies: ["10.0.0.0/8"])
/// ```
public struct SecuritySettings: Sendable {
  /// Origins beside the page's own that may open its socket and post to its routes, such as
  /// `https://www.shop.example`.
  public var origins: [String]
  /// The origins whose pages may show the app's ``Island``s, and never reach its pages.
  public var islandHosts: [String]
  /// The addresses or CIDR ranges of the proxies whose `X-Forwarded-` headers count.
  public var trustedProxies: [String]
  /// Sources to add to the content security policy of every response, in that header's syntax.
  public var contentSecurityPolicy: String
  /// Headers for every response that lacks them, such as `Strict-Transport-Security`.
  public var headers: HTTPHeaders
  /// How long a ``CookieSession`` lasts after its last change.
  public var sessionLifetime: Duration
  /// What seals cookies and saved state, and signs island tokens: 32 bytes or more.
  public var secret: String?
  /// Secrets from before ``secret``. What they sealed or signed is still accepted.
  public var earlierSecrets: [String]

  /// Creates settings. Without `secret`, it is the variable `WEFT_SECRET`. Without
  /// `earlierSecrets`, they are those of `WEFT_EARLIER_SECRETS`, separated by commas.
  public init(
    origins: [String] = [], islandHosts: [String] = [], trustedProxies: [String] = [],
    contentSecurityPolicy: String = "", headers: HTTPHeaders = [:],
    sessionLifetime: Duration = .seconds(30 * 24 * 60 * 60), secret: String? = nil,
    earlierSecrets: [String]? = nil
  ) {
    let variables = ProcessInfo.processInfo.environment
    self.origins = origins
    self.islandHosts = islandHosts
    self.trustedProxies = trustedProxies
    self.contentSecurityPolicy = contentSecurityPolicy
    self.headers = headers
    self.sessionLifetime = sessionLifetime
    self.secret = secret ?? variables["WEFT_SECRET"]
    self.earlierSecrets =
      earlierSecrets ?? variables["WEFT_EARLIER_SECRETS"]?
      .split(separator: ",").map(String.init) ?? []
  }

  /// A secret that was read from a file often ends in a newline.
  package var trimmedSecret: String? { secret?.trimmedUnlessBlank }
  package var trimmedEarlierSecrets: [String] { earlierSecrets.compactMap(\.trimmedUnlessBlank) }
}
