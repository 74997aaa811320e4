import CWeftOpenSSL

/// Random values that nobody can predict.
package enum SecureRandom {
  package static func bytes(_ count: Int) -> [UInt8] {
    OpenSSL.prepare()
    var bytes = [UInt8](repeating: 0, count: count)
    // Carrying on without entropy would hand out guessable tokens.
    guard RAND_bytes(&bytes, Int32(count)) == 1 else {
      fatalError("OpenSSL has no source of randomness; check the system's random device.")
    }
    return bytes
  }

  /// 128 random bits as 22 characters of unpadded base64url.
  package static func token() -> String {
    Base64URL.encode(bytes(16))
  }
}
