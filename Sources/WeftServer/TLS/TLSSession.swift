import CWeftOpenSSL

/// The server's side of one connection's TLS. It turns bytes into bytes and does no I/O, so it can
/// move between loops. Part of a record waits inside it for the rest.
final class TLSSession {
  enum State {
    case open
    /// The peer has said that it will send no more.
    case ended
    case failed
    /// The first bytes are plain text, such as an HTTP request.
    case notTLS
  }

  /// The result of decrypting some bytes from the peer.
  struct Input {
    var state = State.open
    var plaintext: [UInt8] = []
    /// Bytes to send to the peer as they are: part of the handshake, or an alert.
    var reply: [UInt8] = []
  }

  private static let largestRecord = 16 << 10

  /// Whether the handshake has been completed.
  private(set) var isEstablished = false
  private var hasReceived = false
  private var isClosed = false
  private let ssl: OpaquePointer
  private let wire = TLSWire()

  init?(_ context: TLSContext) {
    guard let bio = wire.makeBIO() else { return nil }
    guard let ssl = SSL_new(context.pointer) else {
      BIO_free(bio)
      return nil
    }
    self.ssl = ssl
    SSL_set_bio(ssl, bio, bio)
    SSL_set_accept_state(ssl)
  }

  deinit { SSL_free(ssl) }

  func decrypt(_ bytes: UnsafeRawBufferPointer) -> Input {
    defer { hasReceived = true }
    // No record starts with a printable character.
    if !hasReceived, let first = bytes.first, (0x20..<0x7F).contains(first) {
      return Input(state: .notTLS)
    }
    var input = Input()
    wire.unread = bytes
    defer { wire.unread = UnsafeRawBufferPointer(start: nil, count: 0) }
    // OpenSSL judges a result by the thread's queue of errors, where other calls leave theirs.
    ERR_clear_error()
    let status = withUnsafeTemporaryAllocation(of: UInt8.self, capacity: Self.largestRecord) {
      while true {
        let count = SSL_read(ssl, $0.baseAddress, Int32($0.count))
        guard count > 0 else { return SSL_get_error(ssl, count) }
        input.plaintext += UnsafeBufferPointer(rebasing: $0.prefix(Int(count)))
      }
    }
    isEstablished = isEstablished || SSL_is_init_finished(ssl) == 1
    if status == SSL_ERROR_ZERO_RETURN {
      input.state = .ended
    } else if status != SSL_ERROR_WANT_READ {
      input.state = .failed
      isClosed = true
    }
    input.reply = wire.takeOutput()
    return input
  }

  /// The records to send, or `nil` if the session cannot carry data.
  func encrypt(_ bytes: [UInt8]) -> [UInt8]? {
    var count = 0
    guard isEstablished, !isClosed, SSL_write_ex(ssl, bytes, bytes.count, &count) == 1 else {
      return nil
    }
    return wire.takeOutput()
  }

  /// The alert by which the peer knows that nothing was cut off, if it is due.
  func close() -> [UInt8] {
    guard isEstablished, !isClosed else { return [] }
    isClosed = true
    SSL_shutdown(ssl)
    return wire.takeOutput()
  }
}
