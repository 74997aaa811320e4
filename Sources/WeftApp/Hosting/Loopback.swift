/// The names and addresses that can only mean this machine.
package enum Loopback {
  package static func contains(_ host: String) -> Bool {
    let host = host.lowercased()
    // Browsers resolve these names themselves, and never ask DNS (RFC 6761 §6.3).
    if host == "localhost" || host.hasSuffix(".localhost") || host == "::1" { return true }
    let octets = host.trimmingPrefix("::ffff:").split(separator: ".").map { UInt8($0) }
    return octets.count == 4 && octets.first == 127 && !octets.contains(nil)
  }
}
