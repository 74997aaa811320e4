/// The proxies whose word on a request's client, scheme and host counts.
struct TrustedProxies: Sendable {
  private var ranges: [AddressRange] = []

  init() {}

  init(_ texts: [String]) throws(SetupError) {
    for text in texts {
      guard let range = text.trimmedUnlessBlank.flatMap(AddressRange.init) else {
        throw SetupError(
          description: "\"\(text)\" in security.trustedProxies is not an IP address or a range. "
            + "Write one such as 127.0.0.1, 10.0.0.0/8 or fd00::/8.")
      }
      ranges.append(range)
    }
  }

  /// `request` as the outermost trusted proxy got it.
  func resolve(_ request: Request) -> Request {
    guard !ranges.isEmpty, request.clientAddress.flatMap(IPAddress.init).map(contains) == true
    else {
      return request
    }
    var request = request
    // Each proxy appends its peer. Whatever is left of the first stranger, that stranger wrote.
    for hop in request.headers.list("X-Forwarded-For").reversed() {
      let text = Self.removingPort(from: hop)
      guard let address = IPAddress(text) else { break }
      request.clientAddress = text
      if !contains(address) { break }
    }
    if let scheme = request.headers.list("X-Forwarded-Proto").last?.lowercased() {
      request.isSecure = scheme == "https" || scheme == "wss"
    }
    if let host = request.headers.list("X-Forwarded-Host").last { request.headers["Host"] = host }
    return request
  }

  private func contains(_ address: IPAddress) -> Bool {
    ranges.contains { $0.contains(address) }
  }

  private static func removingPort(from hop: String) -> String {
    if hop.hasPrefix("[") { return String(hop.dropFirst().prefix { $0 != "]" }) }
    return hop.count { $0 == ":" } == 1 ? String(hop.prefix { $0 != ":" }) : hop
  }
}
