import Foundation
import WeftHTTP

@testable import WeftServer

struct ClientError: Error, CustomStringConvertible {
  let description: String
}

/// A blocking loopback connection that sends exactly the bytes it is given.
///
/// A call that makes no progress for half a minute throws, so a broken server fails a test
/// instead of hanging it. The connection closes when the client is released.
final class HTTPClient {
  let tls: TLSClient?
  private let descriptor: Descriptor
  private var unread: [UInt8] = []

  init(port: Int, tls hasTLS: Bool = false) throws {
    tls = hasTLS ? TLSClient() : nil
    #if canImport(Glibc)
      descriptor = try Descriptor(socket(AF_INET, Int32(SOCK_STREAM.rawValue), 0))
    #else
      descriptor = try Descriptor(socket(AF_INET, SOCK_STREAM, 0))
    #endif
    setOption(SOL_SOCKET, SO_RCVTIMEO, to: timeval(tv_sec: 30, tv_usec: 0))
    setOption(SOL_SOCKET, SO_SNDTIMEO, to: timeval(tv_sec: 30, tv_usec: 0))
    setOption(Int32(IPPROTO_TCP), TCP_NODELAY, to: Int32(1))

    var address = sockaddr_in()
    address.sin_family = sa_family_t(AF_INET)
    address.sin_port = UInt16(port).bigEndian
    address.sin_addr.s_addr = inet_addr("127.0.0.1")
    _ = try withUnsafeBytes(of: address) { address in
      let pointer = address.baseAddress?.assumingMemoryBound(to: sockaddr.self)
      return try retrying { Int(connect(descriptor.number, pointer, socklen_t(address.count))) }
    }
    while let tls {
      try send([])
      if tls.isEstablished { break }
      try requireMore()
    }
  }

  /// Sends a well-formed request and reads the response.
  func request(
    _ target: String, method: HTTPMethod = .get, headers: HTTPHeaders = [:], body: String = ""
  ) throws -> Response {
    var headers = headers
    headers["Host"] = headers["Host"] ?? "localhost"
    if !body.isEmpty { headers["Content-Length"] = "\(body.utf8.count)" }
    let fields = headers.fields.map { "\($0.name): \($0.value)\r\n" }.joined()
    try send("\(method) \(target) HTTP/1.1\r\n\(fields)\r\n\(body)")
    return try readResponse(hasBody: method != .head)
  }

  func send(_ text: String) throws {
    try send(Array(text.utf8))
  }

  func send(_ bytes: [UInt8]) throws {
    try sendRaw(tls?.encrypt(bytes) ?? bytes)
  }

  /// Returns how many of the bytes the kernel had room for.
  func sendWithoutWaiting(_ bytes: ArraySlice<UInt8>) -> Int {
    let count = bytes.withUnsafeBytes {
      sendto(descriptor.number, $0.baseAddress, $0.count, Int32(MSG_DONTWAIT), nil, 0)
    }
    return max(count, 0)
  }

  /// Sends bytes past any TLS.
  func sendRaw(_ bytes: [UInt8]) throws {
    var rest = bytes[...]
    while !rest.isEmpty {
      let count = try retrying {
        rest.withUnsafeBytes { write(descriptor.number, $0.baseAddress, $0.count) }
      }
      rest = rest.dropFirst(count)
    }
  }

  /// Closes the sending half only.
  func endOutput() {
    shutdown(descriptor.number, Int32(SHUT_WR))
  }

  func readResponse(hasBody: Bool = true) throws -> Response {
    let statusLine = try readLine()
    guard let code = statusLine.prefixMatch(of: /HTTP\/1\.1\s(\d{3})\s/).flatMap({ Int($0.1) })
    else {
      throw ClientError(description: "Expected a status line, got \(statusLine).")
    }
    var response = Response(status: HTTPStatus(code: code))
    while let field = try readLine().wholeMatch(of: /([^:]+): (.*)/) {
      response.headers.append(String(field.1), String(field.2))
    }
    if hasBody, let length = response.headers["Content-Length"].flatMap({ Int($0) }) {
      response.body = try read(count: length)
    }
    return response
  }

  func read(count: Int) throws -> [UInt8] {
    while unread.count < count { try requireMore() }
    defer { unread.removeFirst(count) }
    return Array(unread.prefix(count))
  }

  /// Waits for the server to close, and returns whatever had not been read.
  func readToEnd() throws -> [UInt8] {
    while try readMore() {}
    return try read(count: unread.count)
  }

  private func readLine() throws -> String {
    while true {
      if let end = unread.firstIndex(of: UInt8(ascii: "\n")) {
        return String(decoding: try read(count: end + 1).dropLast(2), as: UTF8.self)
      }
      try requireMore()
    }
  }

  private func requireMore() throws {
    guard try readMore() else { throw ClientError(description: "The server closed early.") }
  }

  private func readMore() throws -> Bool {
    var buffer = [UInt8](repeating: 0, count: 64 << 10)
    let count = try retrying { recv(descriptor.number, &buffer, buffer.count, 0) }
    let bytes = Array(buffer[..<count])
    unread += tls?.decrypt(bytes) ?? bytes
    return count > 0
  }

  private func retrying(_ call: () -> Int) throws -> Int {
    while true {
      let result = call()
      if result >= 0 { return result }
      guard errno == EINTR else { throw SystemError.last }
    }
  }

  private func setOption(_ level: Int32, _ name: Int32, to value: some BitwiseCopyable) {
    _ = withUnsafeBytes(of: value) {
      setsockopt(descriptor.number, level, name, $0.baseAddress, socklen_t($0.count))
    }
  }
}

extension Response {
  var bodyText: String { String(decoding: body, as: UTF8.self) }
}
