#if canImport(Glibc)
  import Glibc
#else
  import Darwin
#endif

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
