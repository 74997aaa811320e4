import WeftHTTP

#if canImport(FoundationEssentials)
  import FoundationEssentials
#else
  import Foundation
#endif

/// Whom an app trusts.
///
/// ```swift
/// let security = SecuritySettings(trustedProxies: ["10.0.0.0/8"])
/// ```
public struct SecuritySettings: Sendable {
  /// Origins beside the page's own that may open its socket and post to its routes, such as
  /// `https://www.shop.example`.
  public var origins: [String]
  /// The addresses or CIDR ranges of the proxies whose `X-Forwarded-` headers count.
  public var trustedProxies: [String]
  /// Sources to add to the content security policy of every response, in that header's syntax.
  public var contentSecurityPolicy: String
  /// Headers for every response that lacks them, such as `Strict-Transport-Security`.
  public var headers: HTTPHeaders
  /// How long a ``CookieSession`` lasts after its last change.
  public var sessionLifetime: Duration
  /// Secrets from before ``App/signingSecret``. What they sealed or signed is still accepted.
  public var earlierSecrets: [String]

  /// Creates settings. Without `earlierSecrets`, they are those of the variable
  /// `WEFT_EARLIER_SECRETS`, separated by commas.
  public init(
    origins: [String] = [], trustedProxies: [String] = [], contentSecurityPolicy: String = "",
    headers: HTTPHeaders = [:], sessionLifetime: Duration = .seconds(30 * 24 * 60 * 60),
    earlierSecrets: [String]? = nil
  ) {
    self.origins = origins
    self.trustedProxies = trustedProxies
    self.contentSecurityPolicy = contentSecurityPolicy
    self.headers = headers
    self.sessionLifetime = sessionLifetime
    self.earlierSecrets =
      earlierSecrets ?? ProcessInfo.processInfo.environment["WEFT_EARLIER_SECRETS"]?
      .split(separator: ",").map(String.init) ?? []
  }

  /// A secret that was read from a file often ends in a newline.
  package var trimmedEarlierSecrets: [String] { earlierSecrets.compactMap(\.trimmedUnlessBlank) }
}

/// A mistake that stops an app from starting.
package struct SetupError: Error, CustomStringConvertible {
  package let description: String
}
