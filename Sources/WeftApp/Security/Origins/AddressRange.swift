#if canImport(Glibc)
  import Glibc
#else
  import Darwin
#endif

/// An IPv6 address, or an IPv4 one in its mapped form, as a dual-stack socket reports it.
struct IPAddress: Sendable {
  let bits: UInt128

  init?(_ text: String) {
    var bytes = [UInt8](repeating: 0, count: 16)
    guard inet_pton(AF_INET6, text.contains(":") ? text : "::ffff:" + text, &bytes) == 1 else {
      return nil
    }
    bits = bytes.reduce(0) { $0 << 8 | UInt128($1) }
  }
}

/// One address, or a range in CIDR notation.
struct AddressRange: Sendable {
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
