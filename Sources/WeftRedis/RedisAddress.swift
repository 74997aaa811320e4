import WeftApp

/// Where a server is and how to sign in: `redis://[user:password@]host[:port][/database]`.
struct RedisAddress: Equatable, CustomStringConvertible {
  private(set) var host = ""
  private(set) var port = 6379
  private(set) var database = 0
  private(set) var user: String?
  private(set) var password: String?

  /// The address without its user and password.
  var description: String { String(host: host, port: port) }

  init(url: String) throws(BackEndError) {
    let url = url.trimmedUnlessBlank ?? ""
    func mistake(_ cause: String) -> BackEndError {
      BackEndError(
        "\(Self.withoutPassword(url).debugDescription) is not a Redis URL: \(cause). "
          + "Write it as redis://[user:password@]host[:port][/database].")
    }
    guard let start = url.prefixMatch(of: /(?i)(?:redis|valkey)(s?):\/\//) else {
      throw mistake("it does not start with redis://")
    }
    guard start.1.isEmpty else { throw mistake("TLS needs a tunnel, such as stunnel") }

    var rest = url[start.range.upperBound...]
    // Passwords are pasted unescaped, so only the last @ ends one.
    if let end = rest.lastIndex(of: "@") {
      let parts = rest[..<end].split(separator: ":", maxSplits: 1, omittingEmptySubsequences: false)
        .map { PercentEncoding.decodePathSegment($0.utf8) ?? String($0) }
      if parts.count == 2, !parts[0].isEmpty { user = parts[0] }
      if parts.last != "" { password = parts.last }
      rest = rest[end...].dropFirst()
    }
    guard let place = rest.wholeMatch(of: /(?:\[(.+)\]|([\w.\-]+))(?::([^\/]*))?(?:\/(.*))?/) else {
      throw mistake("its host is missing or misspelt")
    }
    host = String(place.1 ?? place.2 ?? "")
    if let text = place.3 {
      guard let number = UInt16(text), number > 0 else {
        throw mistake("its port is not a number from 1 to 65535")
      }
      port = Int(number)
    }
    if let text = place.4, !text.isEmpty {
      guard let number = UInt16(text) else { throw mistake("its database is not a number") }
      database = Int(number)
    }
  }

  /// In a bad URL a password could be before an @, in a query, or where the port belongs.
  private static func withoutPassword(_ url: String) -> String {
    let scheme = url.prefixMatch(of: /\w+:\/\//)?.output ?? ""
    let rest = url.dropFirst(scheme.count).replacing(/(?s)^.*@/, with: "…@")
      .replacing(/(?s)[?,].*/, with: "…").replacing(/(?s):(?![0-9]{1,5}(?:\/|$)).*/, with: ":…")
    return String(scheme) + rest
  }
}
