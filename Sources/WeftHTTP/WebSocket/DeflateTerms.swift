/// What a client and the server agree about permessage-deflate (RFC 7692 §7.1).
///
/// Neither side may refer to an earlier message. So a socket holds no zlib stream, and no message's
/// size depends on what another held.
package struct DeflateTerms: Equatable, Sendable {
  private static let name = "permessage-deflate"
  private static let largestWindowBits: UInt8 = 15

  /// The client's limit on how far back the server refers, as a power of two.
  private var windowBits: UInt8?

  /// Accepts the first offer that is well formed, if there is one.
  package init?(offeredIn request: Request) {
    let offers = request.headers.list("Sec-WebSocket-Extensions")
    guard let terms = offers.lazy.compactMap(Self.init(offer:)).first else { return nil }
    self = terms
  }

  private init?(offer: String) {
    let parts = offer.lowercased().members(separatedBy: ";")
    guard parts.first == Self.name else { return nil }
    var seen: Set<String> = []
    for parameter in parts.dropFirst() {
      let (before, after) = parameter.utf8.cut(at: "=")
      let name = before.trimmedText
      let value = after?.trimmedText
      guard seen.insert(name).inserted else { return nil }
      switch (name, value) {
      case ("server_no_context_takeover", nil), ("client_no_context_takeover", nil),
        ("client_max_window_bits", nil):
        continue
      case ("client_max_window_bits", let value?):
        // The inflater has the largest window, which serves for any.
        guard Self.windowBits(value) != nil else { return nil }
      case ("server_max_window_bits", let value?):
        guard let bits = Self.windowBits(value) else { return nil }
        windowBits = bits
      default:
        return nil
      }
    }
  }

  var windowSize: Int { 1 << Int(windowBits ?? Self.largestWindowBits) }

  /// The server's `Sec-WebSocket-Extensions`.
  var fieldValue: String {
    "\(Self.name); server_no_context_takeover; client_no_context_takeover"
      + (windowBits.map { "; server_max_window_bits=\($0)" } ?? "")
  }

  private static func windowBits(_ text: String) -> UInt8? {
    (8...largestWindowBits).first { text == "\($0)" || text == "\"\($0)\"" }
  }
}
