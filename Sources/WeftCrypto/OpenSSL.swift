import CWeftOpenSSL

/// The library as a whole.
package enum OpenSSL {
  /// By default OpenSSL frees its state at exit, while threads that are ending free their share of
  /// it. The two race, and now and then crash a server that is shutting down.
  private static let isPrepared = OPENSSL_init_crypto(UInt64(OPENSSL_INIT_NO_ATEXIT), nil) == 1

  /// Initializes OpenSSL. Call it before any other call into the library.
  package static func prepare() {
    guard isPrepared else { fatalError("OpenSSL cannot start; check its configuration.") }
  }
}
