import CWeftOpenSSL
import WeftFoundation

/// The form of base64 that is safe in a URL (RFC 4648 §5).
package enum Base64URL {
  /// Encodes bytes without padding.
  package static func encode(_ bytes: some Sequence<UInt8>) -> String {
    let bytes = Array(bytes)
    return String(unsafeUninitializedCapacity: (bytes.count + 2) / 3 * 4 + 1) { digits in
      EVP_EncodeBlock(digits.baseAddress, bytes, Int32(bytes.count))
      let count = (bytes.count * 4 + 2) / 3
      for index in 0..<count {
        if digits[index] == UInt8(ascii: "+") { digits[index] = UInt8(ascii: "-") }
        if digits[index] == UInt8(ascii: "/") { digits[index] = UInt8(ascii: "_") }
      }
      return count
    }
  }

  /// Decodes text with or without padding. It accepts plain base64 too.
  package static func decode(_ text: String) -> Data? {
    let padding = String(repeating: "=", count: (4 - text.utf8.count % 4) % 4)
    return Data(base64Encoded: text.replacing("-", with: "+").replacing("_", with: "/") + padding)
  }
}
