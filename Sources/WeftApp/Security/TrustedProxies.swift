import WeftLibC

/// The proxies whose word on a request's client, scheme and host counts.
struct TrustedProxies: Sendable {
  private var ranges: [AddressRange] = []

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

  /// Returns `request` as the outermost trusted proxy got it.
  func resolve(_ request: Request) -> Request {
    guard !ranges.isEmpty, request.clientAddress.flatMap(IPAddress.init).map(contains) == true
    else {
      return request
    }
    var request = request
    var innerProxyCount = 0
    // Each proxy appends its peer. Whatever is left of the first stranger, that stranger wrote.
    for hop in request.headers.list("X-Forwarded-For").reversed() {
      let text = Self.removingPort(from: hop)
      guard let address = IPAddress(text) else { break }
      request.clientAddress = text
      if !contains(address) { break }
      innerProxyCount += 1
    }
    /// Of the values that proxies have appended, returns the outermost trusted one's.
    func outermost(_ name: String) -> String? {
      request.headers.list(name).suffix(innerProxyCount + 1).first
    }
    if let scheme = outermost("X-Forwarded-Proto")?.lowercased() {
      request.isSecure = scheme == "https" || scheme == "wss"
    }
    if let host = outermost("X-Forwarded-Host") { request.headers["Host"] = host }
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

/// One address, or a range in CIDR notation.
private struct AddressRange: Sendable {
  private let base: IPAddress
  private let freeBits: Int

  init?(_ text: String) {
    let parts = text.split(separator: "/", maxSplits: 1, omittingEmptySubsequences: false)
    let width = text.contains(":") ? 128 : 32
    guard let base = IPAddress(String(parts[0])),
      let length = parts.count == 2 ? Int(parts[1]) : width, (0...width).contains(length)
    else { return nil }
    self.base = base
    freeBits = width - length
  }

  func contains(_ address: IPAddress) -> Bool {
    address.bits >> freeBits == base.bits >> freeBits
  }
}

/// An IPv6 address, or an IPv4 one in its mapped form, as a dual-stack socket reports it.
private struct IPAddress: Sendable {
  let bits: UInt128

  init?(_ text: String) {
    var bytes = [UInt8](repeating: 0, count: 16)
    guard inet_pton(AF_INET6, text.contains(":") ? text : "::ffff:" + text, &bytes) == 1 else {
      return nil
    }
    bits = bytes.reduce(0) { $0 << 8 | UInt128($1) }
  }
}
