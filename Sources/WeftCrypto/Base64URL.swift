import WeftFoundation

/// The form of base64 that is safe in a URL (RFC 4648 §5).
package enum Base64URL {
  /// Encodes bytes without padding.
  package static func encode(_ bytes: some Sequence<UInt8>) -> String {
    let digits = Data(bytes).base64EncodedString().utf8.prefix { $0 != UInt8(ascii: "=") }.map {
      $0 == UInt8(ascii: "+") ? UInt8(ascii: "-") : $0 == UInt8(ascii: "/") ? UInt8(ascii: "_") : $0
    }
    return String(decoding: digits, as: UTF8.self)
  }

  /// Decodes text with or without padding. It accepts plain base64 too.
  package static func decode(_ text: String) -> Data? {
    let padding = String(repeating: "=", count: (4 - text.utf8.count % 4) % 4)
    return Data(base64Encoded: text.replacing("-", with: "+").replacing("_", with: "/") + padding)
  }
}
