import CWeftHiredis
import CWeftOpenSSL
import WeftApp
import WeftLibC

/// The bytes to and from one server, with TLS or without. Each call blocks for at most 2 s.
final class RedisStream {
  /// Why a call has failed, as the end of a sentence about the server.
  struct Failure: Error {
    let cause: String
  }

  /// hiredis finds the host and connects. It gets no further, since Debian's has no TLS.
  private let context: UnsafeMutablePointer<redisContext>
  private var tls: OpaquePointer?

  private var descriptor: Int32 { context.pointee.fd }

  init(to endpoint: RedisAddress.Endpoint, of address: RedisAddress) throws(Failure) {
    // A write would otherwise end the process once the server has gone.
    signal(SIGPIPE, SIG_IGN)
    let patience = timeval(tv_sec: 2, tv_usec: 0)
    guard let context = redisConnectWithTimeout(endpoint.host, Int32(endpoint.port), patience)
    else {
      throw Failure(cause: "There is no memory for a connection")
    }
    self.context = context
    guard context.pointee.err == 0, redisSetTimeout(context, patience) == REDIS_OK,
      redisEnableKeepAlive(context) == REDIS_OK
    else {
      let text = withUnsafeBytes(of: context.pointee.errstr) { Array($0.prefix { $0 != 0 }) }
      throw Failure(cause: String(decoding: text, as: UTF8.self))
    }
    _ = fcntl(descriptor, F_SETFD, FD_CLOEXEC)
    if address.usesTLS { try startTLS(with: endpoint.host, trusting: address.authorityFile) }
  }

  deinit {
    SSL_free(tls)
    redisFree(context)
  }

  func write(_ bytes: [UInt8]) throws(Failure) {
    var rest = bytes[...]
    while !rest.isEmpty {
      let count = try transfer {
        rest.prefix(1 << 20).withUnsafeBytes { bytes in
          tls.map { Int(SSL_write($0, bytes.baseAddress, Int32(bytes.count))) }
            ?? send(descriptor, bytes.baseAddress, bytes.count, 0)
        }
      }
      rest = rest.dropFirst(count)
    }
  }

  /// Waits for some bytes. The buffer is larger than a TLS record, so none stay behind in OpenSSL.
  func read() throws(Failure) -> [UInt8] {
    try [UInt8](unsafeUninitializedCapacity: 64 << 10) { bytes, count throws(Failure) in
      count = try transfer { [bytes] in
        tls.map { Int(SSL_read($0, bytes.baseAddress, Int32(bytes.count))) }
          ?? recv(descriptor, bytes.baseAddress, bytes.count, 0)
      }
    }
  }

  /// Waits until there is input, the time is up, or `alarm` can be read.
  func hasInput(withinMilliseconds wait: Int32, orUntil alarm: Int32 = -1) -> Bool {
    var requests = [descriptor, alarm].map { pollfd(fd: $0, events: Int16(POLLIN), revents: 0) }
    return poll(&requests, 2, wait) > 0 && requests[0].revents != 0
  }

  /// Returns how many bytes `call` has moved, which is at least one.
  private func transfer(_ call: () -> Int) throws(Failure) -> Int {
    while true {
      ERR_clear_error()
      errno = 0
      let count = call()
      if count > 0 { return count }
      if errno != EINTR { throw lastFailure }
    }
  }

  private var lastFailure: Failure {
    let code = errno
    if let result = tls.map(SSL_get_verify_result), result != X509_V_OK {
      let reason = String(cString: X509_verify_cert_error_string(result))
      let remedy =
        [X509_V_ERR_HOSTNAME_MISMATCH, X509_V_ERR_IP_ADDRESS_MISMATCH].contains(Int32(result))
        ? "Use the host's name as the certificate has it"
        : "For an authority of your own, add ?ca=FILE"
      return Failure(cause: "Its certificate is not trusted (\(reason)). \(remedy)")
    }
    if code == EAGAIN { return Failure(cause: "It does not answer") }
    if code == ECONNRESET, tls == nil {
      return Failure(cause: "It has reset the connection. If it wants TLS, write rediss://")
    }
    if code != 0 { return Failure(cause: String(cString: strerror(code))) }
    let reason = tls == nil ? nil : ERR_reason_error_string(ERR_peek_error())
    return Failure(
      cause: reason.map { "TLS has failed (\(String(cString: $0)))" }
        ?? "It has closed the connection")
  }

  private func startTLS(with host: String, trusting file: String?) throws(Failure) {
    OpenSSL.prepare()
    let settings = SSL_CTX_new(TLS_client_method())
    defer { SSL_CTX_free(settings) }
    let hasAuthorities =
      file.map { SSL_CTX_load_verify_file(settings, $0) }
      ?? SSL_CTX_set_default_verify_paths(settings)
    guard hasAuthorities == 1 else {
      throw Failure(cause: "\(file ?? "The system") has no PEM certificates that can be read")
    }
    tls = SSL_new(settings)
    guard let tls, weft_expect_server(tls, host) == 1, SSL_set_fd(tls, descriptor) == 1 else {
      throw Failure(cause: "OpenSSL cannot start")
    }
    _ = try transfer { Int(SSL_connect(tls)) }
  }
}
