import CWeftOpenSSL

/// The library as a whole.
package enum OpenSSL {
  /// By default OpenSSL frees its state at exit, while threads that are ending free their share of
  /// it. The two race, and now and then crash a server that is shutting down.
  private static let isPrepared = OPENSSL_init_crypto(UInt64(OPENSSL_INIT_NO_ATEXIT), nil) == 1

  // Looking an algorithm up takes longer than using it on a short message, so that is done once.
  nonisolated(unsafe) static let sha256 = prepared { EVP_MD_fetch(nil, "SHA256", nil) }
  nonisolated(unsafe) static let aesGCM = prepared { EVP_CIPHER_fetch(nil, "AES-256-GCM", nil) }
  /// A context for HMAC-SHA-256, to be copied and given a key.
  nonisolated(unsafe) static let hmac = prepared { weft_new_hmac_sha256() }

  private static func prepared(_ fetch: () -> OpaquePointer?) -> OpaquePointer {
    prepare()
    guard let found = fetch() else {
      fatalError("OpenSSL lacks an algorithm; check its configuration.")
    }
    return found
  }

  /// Initializes OpenSSL. Call it before any other call into the library.
  package static func prepare() {
    guard isPrepared else { fatalError("OpenSSL cannot start; check its configuration.") }
  }
}
