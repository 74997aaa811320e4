import CWeftOpenSSL
import WeftLibC

/// OpenSSL's settings for a server, with a certificate as it was when it was read.
final class TLSContext: @unchecked Sendable {
  let pointer: OpaquePointer

  /// Reads the certificate chain and the key. It blocks.
  init(chainFile: String, keyFile: String) throws(TLSFileError) {
    OpenSSL.prepare()
    ERR_clear_error()
    defer { ERR_clear_error() }
    guard let context = SSL_CTX_new(TLS_server_method()), weft_configure_tls(context) == 1 else {
      throw TLSFileError(path: chainFile, problem: "OpenSSL cannot start (\(Self.reason))")
    }
    pointer = context
    try useChain(at: chainFile)
    try useKey(at: keyFile, for: chainFile)
  }

  deinit { SSL_CTX_free(pointer) }

  /// OpenSSL's words for the first thing that went wrong.
  private static var reason: String {
    ERR_reason_error_string(ERR_peek_error()).map { String(cString: $0) } ?? "no reason given"
  }

  private static func requireFile(at path: String, for flag: String) throws(TLSFileError) {
    let remedy = "give \(flag) a PEM file that can be read"
    guard access(path, R_OK) == 0 else {
      throw TLSFileError(
        path: path, problem: "\(SystemError.last.description.lowercased()); \(remedy)")
    }
    // Opening a named pipe would wait for a writer.
    guard OpenFile.resolve(path).flatMap(OpenFile.init) != nil else {
      throw TLSFileError(path: path, problem: "it does not open as a regular file; \(remedy)")
    }
  }

  private func useChain(at path: String) throws(TLSFileError) {
    try Self.requireFile(at: path, for: "--tls-cert")
    // By default OpenSSL asks the terminal for a passphrase.
    SSL_CTX_set_default_passwd_cb(pointer) { _, _, _, _ in -1 }
    guard SSL_CTX_use_certificate_chain_file(pointer, path) == 1 else {
      throw TLSFileError(
        path: path,
        problem: "it holds no usable certificate (\(Self.reason)); "
          + "give --tls-cert a PEM file with the certificate and then its chain")
    }
  }

  private func useKey(at path: String, for chainFile: String) throws(TLSFileError) {
    try Self.requireFile(at: path, for: "--tls-key")
    let file = BIO_new_file(path, "r")
    defer { BIO_free(file) }
    var isEncrypted = false
    let askPassphrase:
      @convention(c) (
        UnsafeMutablePointer<CChar>?, Int32, Int32, UnsafeMutableRawPointer?
      ) -> Int32 = { _, _, _, isEncrypted in
        isEncrypted?.storeBytes(of: true, as: Bool.self)
        return -1
      }
    guard let file, let key = PEM_read_bio_PrivateKey(file, nil, askPassphrase, &isEncrypted) else {
      throw TLSFileError(
        path: path,
        problem: isEncrypted
          ? "the key is encrypted; write a copy with no passphrase with `openssl pkey`"
          : "it holds no private key; give --tls-key a PEM file with one")
    }
    defer { EVP_PKEY_free(key) }
    guard SSL_CTX_use_PrivateKey(pointer, key) == 1, SSL_CTX_check_private_key(pointer) == 1 else {
      throw TLSFileError(
        path: path,
        problem: "the key does not match the first certificate in \(chainFile); "
          + "give --tls-key that certificate's key")
    }
  }
}
