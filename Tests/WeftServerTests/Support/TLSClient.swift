import CWeftOpenSSL
import Foundation

@testable import WeftServer

/// A client's side of TLS, with no socket. It trusts any certificate.
final class TLSClient {
  private let ssl: OpaquePointer
  /// Whether the server has said that it will send no more.
  private(set) var hasEnded = false

  init() {
    let context = SSL_CTX_new(TLS_client_method())
    defer { SSL_CTX_free(context) }
    ssl = SSL_new(context)
    SSL_set_bio(ssl, BIO_new(BIO_s_mem()), BIO_new(BIO_s_mem()))
    SSL_set_connect_state(ssl)
    SSL_do_handshake(ssl)
  }

  deinit { SSL_free(ssl) }

  var isEstablished: Bool { SSL_is_init_finished(ssl) == 1 }

  /// The records that carry `bytes`, after whatever the handshake has to send.
  func encrypt(_ bytes: [UInt8]) -> [UInt8] {
    if !bytes.isEmpty { SSL_write(ssl, bytes, Int32(bytes.count)) }
    return drain { BIO_read(SSL_get_wbio(ssl), $0, $1) }
  }

  func decrypt(_ records: [UInt8]) -> [UInt8] {
    BIO_write(SSL_get_rbio(ssl), records, Int32(records.count))
    defer { hasEnded = SSL_get_shutdown(ssl) & SSL_RECEIVED_SHUTDOWN != 0 }
    return drain { SSL_read(ssl, $0, $1) }
  }

  func close() -> [UInt8] {
    SSL_shutdown(ssl)
    return encrypt([])
  }

  private func drain(_ read: (UnsafeMutableRawPointer, Int32) -> Int32) -> [UInt8] {
    var bytes: [UInt8] = []
    var buffer = [UInt8](repeating: 0, count: 16 << 10)
    while case let count = Int(read(&buffer, 16 << 10)), count > 0 { bytes += buffer[..<count] }
    return bytes
  }
}

extension TLSCertificate {
  /// One that has signed itself, made by the `openssl` command.
  static let selfSigned = Result {
    let file = FileManager.default.temporaryDirectory.appending(path: UUID().uuidString).path
    defer { for path in [file, file + ".key"] { unlink(path) } }
    let process = Process()
    process.executableURL = URL(filePath: "/usr/bin/env")
    process.arguments =
      "openssl req -x509 -newkey ed25519 -nodes -subj /CN=localhost".components(separatedBy: " ")
      + ["-out", file, "-keyout", file + ".key"]
    process.standardError = FileHandle.nullDevice
    try process.run()
    process.waitUntilExit()
    return try TLSCertificate(chainFile: file, keyFile: file + ".key")
  }
}
