/// A whole data message or a control frame.
package enum WebSocketMessage: Equatable, Sendable {
  /// Valid UTF-8.
  case text([UInt8])
  case binary([UInt8])
  case ping([UInt8])
  case pong([UInt8])
  /// The code is `nil` when the frame has no payload.
  case close(code: UInt16?, reason: String)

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
