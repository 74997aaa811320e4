import CWeftOpenSSL

/// Message digests.
package enum Hash {
  /// SHA-1 is broken as a defence; it is here because the WebSocket handshake prescribes it.
  package static func sha1(_ bytes: [UInt8]) -> [UInt8] {
    OpenSSL.prepare()
    var digest = [UInt8](repeating: 0, count: Int(SHA_DIGEST_LENGTH))
    SHA1(bytes, bytes.count, &digest)
    return digest
  }

  package static func sha256(_ bytes: [UInt8]) -> [UInt8] {
    var digest = [UInt8](repeating: 0, count: Int(SHA256_DIGEST_LENGTH))
    EVP_Digest(bytes, bytes.count, &digest, nil, OpenSSL.sha256, nil)
    return digest
  }
}
