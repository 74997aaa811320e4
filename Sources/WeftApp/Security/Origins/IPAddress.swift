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
