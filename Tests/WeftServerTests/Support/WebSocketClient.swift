@testable import WeftHTTP

/// A blocking WebSocket client. It answers nothing by itself, not even pings.
final class WebSocketClient {
  static let handshakeHeaders: HTTPHeaders = [
    "Upgrade": "websocket", "Connection": "Upgrade", "Sec-WebSocket-Version": "13",
    "Sec-WebSocket-Key": "dGhlIHNhbXBsZSBub25jZQ==",
  ]

  /// The connection underneath, for sending frames of one's own making.
  let connection: HTTPClient
  /// How many of the messages so far came compressed.
  private(set) var compressedCount = 0

  /// Connects and shakes hands, and throws unless the answer is 101.
  convenience init(port: Int, path: String, headers: HTTPHeaders = [:], tls: Bool = false) throws {
    self.init(upgraded: try HTTPClient(port: port, tls: tls))
    var all = Self.handshakeHeaders
    for field in headers.fields { all[field.name] = field.value }
    let status = try connection.request(path, headers: all).status
    guard status == .switchingProtocols else {
      throw ClientError(description: "The handshake got \(status).")
    }
  }

  init(upgraded connection: HTTPClient) {
    self.connection = connection
  }

  /// A message as a client's frame. A key of zeros leaves the payload as it is.
  static func frame(_ message: WebSocketMessage) -> [UInt8] {
    var bytes = message.encoded
    bytes.insert(contentsOf: [0, 0, 0, 0], at: 2 + lengthWidth(bytes[1]))
    bytes[1] |= 0x80
    return bytes
  }

  func send(_ message: WebSocketMessage) throws {
    try connection.send(Self.frame(message))
  }

  /// Sends text messages in a single write.
  func send(_ texts: String...) throws {
    try connection.send(texts.flatMap { Self.frame(.text(Array($0.utf8))) })
  }

  func receive() throws -> WebSocketMessage {
    let header = try connection.read(count: 2)
    let extended = try connection.read(count: Self.lengthWidth(header[1]))
    let payload = try connection.read(count: Self.number(extended.isEmpty ? [header[1]] : extended))
    switch header[0] {
    case 0x81: return .text(payload)
    case 0xC1:
      compressedCount += 1
      return .text(try MessageInflater().inflated(payload, limit: .max))
    case 0x89: return .ping(payload)
    case 0x8A: return .pong(payload)
    case 0x88:
      return .close(
        code: payload.isEmpty ? nil : UInt16(Self.number(payload.prefix(2))),
        reason: String(decoding: payload.dropFirst(2), as: UTF8.self))
    default: throw ClientError(description: "Unexpected frame header \(header).")
    }
  }

  /// The next message, which must be text.
  func receiveText() throws -> String {
    let message = try receive()
    guard case .text(let bytes) = message else {
      throw ClientError(description: "Expected text, got \(message).")
    }
    return String(decoding: bytes, as: UTF8.self)
  }

  /// Skips to the close frame and returns its code.
  func receiveCloseCode() throws -> UInt16? {
    while true {
      if case .close(let code, _) = try receive() { return code }
    }
  }

  private static func lengthWidth(_ secondByte: UInt8) -> Int {
    secondByte == 127 ? 8 : secondByte == 126 ? 2 : 0
  }

  private static func number(_ bigEndian: some Sequence<UInt8>) -> Int {
    bigEndian.reduce(0) { $0 << 8 | Int($1) }
  }
}
