import CWeftOpenSSL

/// A 256-bit key, which derives further keys by HMAC-SHA-256 and seals with AES-256-GCM.
package struct SecretKey: Sendable {
  private static let nonceLength = 12
  private static let tagLength = 16

  private let bytes: [UInt8]

  /// Derives a key from a secret. Keys for different purposes reveal nothing about each other or
  /// the secret.
  package init(secret: String, purpose: String) {
    // Hashing first keeps these apart from the signatures that the same secret makes.
    let root = Hash.sha256(Array("weft keys\0\(secret)".utf8))
    self.init(bytes: Signature.code(of: purpose, key: root))
  }

  /// Creates a key from exactly 32 bytes.
  package init(bytes: [UInt8]) {
    precondition(bytes.count == 32, "A key has 32 bytes.")
    self.bytes = bytes
  }

  package func derived(for purpose: String) -> SecretKey {
    SecretKey(bytes: Signature.code(of: purpose, key: bytes))
  }

  /// Returns 24 characters of base64url that stand for `text` without revealing it.
  package func pseudonym(of text: String) -> String {
    Base64URL.encode(Signature.code(of: text, key: bytes).prefix(18))
  }

  /// Returns a random nonce, the ciphertext and its tag. The result opens only with the same
  /// `context`.
  package func seal(_ message: [UInt8], context: String) -> [UInt8] {
    let nonce = SecureRandom.bytes(Self.nonceLength)
    var tag = [UInt8](repeating: 0, count: Self.tagLength)
    // Carrying on would store something that is not sealed.
    guard let sealed = crypt(message, sealing: true, nonce: nonce, context: context, tag: &tag)
    else { fatalError("OpenSSL cannot compute AES-256-GCM; check its configuration.") }
    return nonce + sealed + tag
  }

  /// Returns the message, or nil if the key, the context or the bytes are not those of
  /// ``seal(_:context:)``.
  package func open(_ sealed: [UInt8], context: String) -> [UInt8]? {
    guard sealed.count >= Self.nonceLength + Self.tagLength else { return nil }
    var tag = Array(sealed.suffix(Self.tagLength))
    return crypt(
      Array(sealed.dropFirst(Self.nonceLength).dropLast(Self.tagLength)), sealing: false,
      nonce: Array(sealed.prefix(Self.nonceLength)), context: context, tag: &tag)
  }

  private func crypt(
    _ input: [UInt8], sealing: Bool, nonce: [UInt8], context: String, tag: inout [UInt8]
  ) -> [UInt8]? {
    OpenSSL.prepare()
    let context = Array(context.utf8)
    guard let inputLength = Int32(exactly: input.count),
      let contextLength = Int32(exactly: context.count), let cipher = EVP_CIPHER_CTX_new()
    else { return nil }
    defer { EVP_CIPHER_CTX_free(cipher) }

    var output = [UInt8](repeating: 0, count: input.count)
    var written: Int32 = 0
    // GCM has no padding, so its last step writes nothing here.
    var spare: UInt8 = 0
    let tagLength = Int32(Self.tagLength)
    guard EVP_CipherInit_ex(cipher, OpenSSL.aesGCM, nil, bytes, nonce, sealing ? 1 : 0) == 1,
      EVP_CipherUpdate(cipher, nil, &written, context, contextLength) == 1,
      EVP_CipherUpdate(cipher, &output, &written, input, inputLength) == 1,
      sealing || EVP_CIPHER_CTX_ctrl(cipher, EVP_CTRL_AEAD_SET_TAG, tagLength, &tag) == 1,
      EVP_CipherFinal_ex(cipher, &spare, &written) == 1,
      !sealing || EVP_CIPHER_CTX_ctrl(cipher, EVP_CTRL_AEAD_GET_TAG, tagLength, &tag) == 1
    else { return nil }
    return output
  }
}
