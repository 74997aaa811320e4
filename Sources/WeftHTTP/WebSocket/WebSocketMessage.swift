/// A whole data message or a control frame.
package enum WebSocketMessage: Equatable, Sendable {
  /// Valid UTF-8.
  case text([UInt8])
  case binary([UInt8])
  case ping([UInt8])
  case pong([UInt8])
  /// The code is `nil` when the frame has no payload.
  case close(code: UInt16?, reason: String)

  /// Compressing a shorter message costs more time than sending it.
  private static let smallestCompressed = 256

  /// The message as one frame from a server.
  package var encoded: [UInt8] {
    switch self {
    case .text(let payload): FrameHeader.frame(.text, payload: payload)
    case .binary(let payload): FrameHeader.frame(.binary, payload: payload)
    case .ping(let payload): FrameHeader.frame(.ping, payload: payload)
    case .pong(let payload): FrameHeader.frame(.pong, payload: payload)
    case .close(nil, _): FrameHeader.frame(.close, payload: [])
    case .close(let code?, let reason):
      FrameHeader.frame(.close, payload: Self.closePayload(code: code, reason: reason))
    }
  }

  /// The message as one frame from a server, compressed if it carries data and that pays.
  package func encoded(by deflater: MessageDeflater, under terms: DeflateTerms) -> [UInt8] {
    func frame(_ opcode: FrameHeader.Opcode, _ payload: [UInt8]) -> [UInt8] {
      guard payload.count >= Self.smallestCompressed else { return encoded }
      let deflated = deflater.deflated(payload, windowSize: terms.windowSize)
      guard deflated.count < payload.count else { return encoded }
      return FrameHeader.frame(opcode, payload: deflated, isCompressed: true)
    }
    return switch self {
    case .text(let payload): frame(.text, payload)
    case .binary(let payload): frame(.binary, payload)
    case .ping, .pong, .close: encoded
    }
  }

  /// Cuts a long reason between scalars, because a peer rejects a reason that is not UTF-8.
  private static func closePayload(code: UInt16, reason: String) -> [UInt8] {
    var payload = [UInt8(code >> 8), UInt8(code & 0xFF)]
    for scalar in reason.unicodeScalars {
      guard payload.count + scalar.utf8.count <= FrameHeader.shortPayloadLimit else { break }
      payload += scalar.utf8
    }
    return payload
  }
}

/// Why a WebSocket closes (RFC 6455 §7.4).
package enum CloseCode {
  package static let goingAway: UInt16 = 1001
  static let protocolError: UInt16 = 1002
  package static let unsupportedData: UInt16 = 1003
  static let invalidPayload: UInt16 = 1007
  package static let policyViolation: UInt16 = 1008
  package static let messageTooBig: UInt16 = 1009
  package static let internalError: UInt16 = 1011

  /// Whether `code` may appear in a frame. The others are reserved or unassigned.
  static func isValid(_ code: UInt16) -> Bool {
    switch code {
    case 1000...1003, 1007...1014, 3000...4999: true
    default: false
    }
  }
}
