import CWeftOpenSSL

/// HMAC-SHA-256 (RFC 2104), written as 64 lower-case hexadecimal digits.
package enum Signature {
  package static func of(_ message: String, secret: String) -> String {
    hex(code(of: message, key: Array(secret.utf8)))
  }

  static func code(of message: String, key: [UInt8]) -> [UInt8] {
    code(of: Array(message.utf8), key: key)
  }

  private static func code(of message: [UInt8], key: [UInt8]) -> [UInt8] {
    let context = EVP_MAC_CTX_dup(OpenSSL.hmac)
    defer { EVP_MAC_CTX_free(context) }
    var code = [UInt8](repeating: 0, count: Int(SHA256_DIGEST_LENGTH))
    // Carrying on would make a row of zeros the signature of everything.
    guard context != nil, EVP_MAC_init(context, key, key.count, nil) == 1,
      EVP_MAC_update(context, message, message.count) == 1,
      EVP_MAC_final(context, &code, nil, code.count) == 1
    else { fatalError("OpenSSL cannot compute HMAC-SHA-256; check its configuration.") }
    return code
  }

  /// Checks a signature in constant time, which does not reveal how much of a wrong one was right.
  package static func isValid(_ signature: String, for message: String, secret: String) -> Bool {
    areEqual(Array(signature.utf8), Array(of(message, secret: secret).utf8))
  }

  /// Checks a signature that is written in hexadecimal or base64, as other services send it.
  package static func isValid(hexOrBase64 text: String, for message: [UInt8], secret: String)
    -> Bool
  {
    let expected = code(of: message, key: Array(secret.utf8))
    return areEqual(Array(text.lowercased().utf8), Array(hex(expected).utf8))
      || areEqual(Base64URL.decode(text).map(Array.init) ?? [], expected)
  }

  private static func hex(_ bytes: [UInt8]) -> String {
    bytes.map { String($0 >> 4, radix: 16) + String($0 & 15, radix: 16) }.joined()
  }

  /// Compares two values in constant time.
  package static func areEqual(_ given: [UInt8], _ expected: [UInt8]) -> Bool {
    given.count == expected.count && CRYPTO_memcmp(given, expected, expected.count) == 0
  }
}
