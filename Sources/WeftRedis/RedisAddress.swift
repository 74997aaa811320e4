import WeftApp

/// Where a server is, and how to sign in. `docs/clusters.md` lists the forms of its URL.
struct RedisAddress: Equatable, CustomStringConvertible {
  struct Endpoint: Equatable, CustomStringConvertible {
    let host: String
    let port: Int

    var description: String { String(host: host, port: port) }
  }

  /// The server, or the sentinels that know it.
  private(set) var endpoints: [Endpoint] = []
  /// The name by which the sentinels know the primary, or nil if there are none.
  private(set) var primaryName: String?
  private(set) var database = 0
  private(set) var user: String?
  private(set) var password: String?
  private(set) var sentinelPassword: String?
  private(set) var usesTLS = false
  /// A file of the certificates to trust, in place of the system's.
  private(set) var authorityFile: String?

  /// The address without its user and password.
  var description: String { endpoints.map(\.description).joined(separator: ",") }

  init(url: String) throws(BackEndError) {
    let url = url.trimmedUnlessBlank ?? ""
    do throws(Mistake) { try read(url) } catch {
      throw BackEndError(
        "\(Self.withoutPassword(url).debugDescription) is not a Redis URL: \(error.cause). "
          + "Write it as redis[s]://[user:password@]host[:port][/database], or as "
          + "redis[s]+sentinel://[user:password@]host[:port],…/name[/database].")
    }
  }

  private struct Mistake: Error {
    let cause: String
  }

  private mutating func read(_ url: String) throws(Mistake) {
    guard let start = url.prefixMatch(of: /(?i)(?:redis|valkey)(s?)([+-]sentinel)?:\/\//) else {
      throw Mistake(cause: "it does not start with redis:// or rediss://")
    }
    usesTLS = !start.1.isEmpty
    let hasSentinels = start.2 != nil

    var rest = url[start.range.upperBound...]
    // Passwords are pasted unescaped, so only the last @ before the options ends one.
    let options = rest.firstRange(of: /(?i)\?(?:ca|sentinel_password)=/)?.lowerBound
    if let end = rest[..<(options ?? rest.endIndex)].lastIndex(of: "@") {
      let parts = rest[..<end].split(separator: ":", maxSplits: 1, omittingEmptySubsequences: false)
        .map(Self.decoded)
      if parts.count == 2, !parts[0].isEmpty { user = parts[0] }
      if parts.last != "" { password = parts.last }
      rest = rest[end...].dropFirst()
    }
    let place = rest.prefix { $0 != "?" }
    let hosts = place.prefix { $0 != "/" }
    let list = hasSentinels ? hosts.split(separator: ",") : [hosts]
    for text in list.isEmpty ? [hosts] : list {
      endpoints.append(try Self.endpoint(text, defaultPort: hasSentinels ? 26379 : 6379))
    }
    var path = place[hosts.endIndex...].split(separator: "/")[...]
    if hasSentinels {
      guard let name = path.popFirst() else { throw Mistake(cause: "it does not name the primary") }
      primaryName = Self.decoded(name)
    }
    guard path.count <= 1, let number = UInt16(path.first ?? "0") else {
      throw Mistake(cause: "its database is not a number")
    }
    database = Int(number)
    for option in rest[place.endIndex...].dropFirst().split(separator: "&") {
      try read(option: option)
    }
  }

  private mutating func read(option: Substring) throws(Mistake) {
    let name = option.prefix { $0 != "=" }
    let value = Self.decoded(option[name.endIndex...].dropFirst())
    switch name.lowercased() {
    case "ca" where usesTLS: authorityFile = value
    case "ca": throw Mistake(cause: "it has a ca, and does not start with rediss")
    case "sentinel_password": sentinelPassword = value
    default: throw Mistake(cause: "its only options are ca and sentinel_password")
    }
  }

  private static func endpoint(_ text: Substring, defaultPort: Int) throws(Mistake) -> Endpoint {
    guard let parts = text.wholeMatch(of: /\s*(?:\[(.+)\]|([\w.\-]+))(?::(.*))?/) else {
      throw Mistake(cause: "its host is missing or misspelt")
    }
    guard let port = UInt16(parts.3 ?? "\(defaultPort)"), port > 0 else {
      throw Mistake(cause: "its port is not a number from 1 to 65535")
    }
    return Endpoint(host: String(parts.1 ?? parts.2 ?? ""), port: Int(port))
  }

  private static func decoded(_ text: Substring) -> String {
    PercentEncoding.decodePathSegment(text.utf8) ?? String(text)
  }

  /// In a bad URL a password could be before an @, in a query, or where the port belongs.
  private static func withoutPassword(_ url: String) -> String {
    let scheme = url.prefixMatch(of: /\w+:\/\//)?.output ?? ""
    let rest = url.dropFirst(scheme.count).replacing(/(?s)^.*@/, with: "…@")
      .replacing(/(?s)[?,].*/, with: "…").replacing(/(?s):(?![0-9]{1,5}(?:\/|$)).*/, with: ":…")
    return String(scheme) + rest
  }
}
