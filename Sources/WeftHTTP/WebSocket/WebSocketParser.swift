/// Turns the bytes that a client sends into messages, strictly by RFC 6455.
///
/// Call ``append(_:)`` with whatever arrives, then ``next()`` until it returns `nil`. After a
/// violation or a close message, nothing that follows has meaning. Between messages the parser
/// holds no memory.
package struct WebSocketParser: Sendable {
  package static let defaultMessageSizeLimit = 1 << 20

  private let messageSizeLimit: Int
  private var input = InputBuffer()
  /// The kind of the fragmented message in progress, whose payload so far is `fragments`.
  private var fragmentedOpcode: FrameHeader.Opcode?
  private var isCompressed = false
  private var fragments: [UInt8] = []

  package init(messageSizeLimit: Int = defaultMessageSizeLimit) {
    self.messageSizeLimit = messageSizeLimit
  }

  package mutating func append(_ bytes: some Collection<UInt8>) {
    input.append(bytes)
  }

  /// Returns the next message, or `nil` if that takes more input.
  ///
  /// Without an `inflater`, a compressed message is a violation.
  package mutating func next(
    inflater: MessageInflater? = nil
  ) throws(WebSocketViolation) -> WebSocketMessage? {
    while let header = try FrameHeader(parsing: input.unread, allowsCompression: inflater != nil) {
      if !header.opcode.isControl { try check(dataFrame: header) }
      guard input.count - header.length >= header.payloadLength else { return nil }
      let payload = takePayload(of: header)
      switch header.opcode {
      case .ping: return .ping(payload)
      case .pong: return .pong(payload)
      case .close: return try Self.closeMessage(payload)
      case .text, .binary:
        fragmentedOpcode = header.opcode
        isCompressed = header.isCompressed
        fragments = payload
      case .continuation:
        fragments += payload
      }
      if header.isFinal { return try takeDataMessage(inflater: inflater) }
    }
    return nil
  }

  /// Checks a data frame by its header alone, so that an oversized payload is never buffered.
  private func check(dataFrame header: FrameHeader) throws(WebSocketViolation) {
    guard (header.opcode == .continuation) == (fragmentedOpcode != nil) else {
      throw WebSocketViolation("The fragments are out of order.")
    }
    guard header.payloadLength <= messageSizeLimit - fragments.count else { throw .tooBig }
  }

  private mutating func takePayload(of header: FrameHeader) -> [UInt8] {
    let key = input.take(upTo: header.length).suffix(4)
    var payload = Array(input.take(upTo: header.payloadLength))
    for index in payload.indices { payload[index] ^= key[key.startIndex + (index & 3)] }
    return payload
  }

  private mutating func takeDataMessage(
    inflater: MessageInflater?
  ) throws(WebSocketViolation) -> WebSocketMessage {
    var payload = fragments
    fragments = []
    if isCompressed, let inflater {
      payload = try inflater.inflated(payload, limit: messageSizeLimit)
    }
    guard fragmentedOpcode.take() == .text else { return .binary(payload) }
    _ = try Self.text(payload)
    return .text(payload)
  }

  private static func closeMessage(
    _ payload: [UInt8]
  ) throws(WebSocketViolation) -> WebSocketMessage {
    if payload.isEmpty { return .close(code: nil, reason: "") }
    let code = payload.prefix(2).reduce(UInt16(0)) { $0 << 8 | UInt16($1) }
    guard payload.count >= 2, CloseCode.isValid(code) else {
      throw WebSocketViolation("The close code is invalid.")
    }
    return .close(code: code, reason: try text(payload.dropFirst(2)))
  }

  private static func text(_ bytes: some Sequence<UInt8>) throws(WebSocketViolation) -> String {
    guard let text = String(validating: bytes, as: UTF8.self) else {
      throw WebSocketViolation("The text is not UTF-8.", code: CloseCode.invalidPayload)
    }
    return text
  }
}

/// A rule that the peer broke, and the close frame that answers it.
package struct WebSocketViolation: Error, Equatable {
  static let tooBig = WebSocketViolation("The message is too big.", code: CloseCode.messageTooBig)

  package let code: UInt16
  package let reason: String

  init(_ reason: String, code: UInt16 = CloseCode.protocolError) {
    self.code = code
    self.reason = reason
  }
}
