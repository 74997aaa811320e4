/// The bytes before a frame's payload (RFC 6455 §5.2).
struct FrameHeader {
  enum Opcode: UInt8 {
    case continuation = 0
    case text = 1
    case binary = 2
    case close = 8
    case ping = 9
    case pong = 10

    var isControl: Bool { rawValue >= Opcode.close.rawValue }
  }

  /// The longest payload of a control frame, and the longest whose length fits the second byte.
  static let shortPayloadLimit = 125

  /// The first reserved bit, which marks a compressed message (RFC 7692 §6).
  private static let compressedBit: UInt8 = 0x40

  let isFinal: Bool
  let isCompressed: Bool
  let opcode: Opcode
  let payloadLength: Int
  /// The header's own length. Its last four bytes are the masking key.
  let length: Int

  /// Reads the header of a client's frame, or returns `nil` until its length has arrived.
  init?(parsing bytes: ArraySlice<UInt8>, allowsCompression: Bool) throws(WebSocketViolation) {
    guard let first = bytes.first, let second = bytes.dropFirst().first else { return nil }
    guard let opcode = Opcode(rawValue: first & 0x0F) else {
      throw WebSocketViolation("The opcode is unknown.")
    }
    isCompressed = first & Self.compressedBit != 0
    let mayBeCompressed = allowsCompression && (opcode == .text || opcode == .binary)
    guard first & 0x30 == 0, mayBeCompressed || !isCompressed else {
      throw WebSocketViolation("A reserved bit is set.")
    }
    guard second & 0x80 != 0 else { throw WebSocketViolation("A client must mask its frames.") }
    self.opcode = opcode
    isFinal = first & 0x80 != 0

    let shortLength = Int(second & 0x7F)
    guard !opcode.isControl || (isFinal && shortLength <= Self.shortPayloadLimit) else {
      throw WebSocketViolation("A control frame must be whole and at most 125 bytes.")
    }
    let width = shortLength == 127 ? 8 : shortLength == 126 ? 2 : 0
    guard bytes.count >= 2 + width else { return nil }
    let extended = bytes.dropFirst(2).prefix(width).reduce(UInt64(0)) { $0 << 8 | UInt64($1) }
    guard let payloadLength = width == 0 ? shortLength : Int(exactly: extended),
      Self.extendedLengthWidth(payloadLength) == width
    else { throw WebSocketViolation("The payload length is malformed.") }
    self.payloadLength = payloadLength
    length = 2 + width + 4
  }

  /// A server's frame, which is whole and unmasked.
  static func frame(_ opcode: Opcode, payload: [UInt8], isCompressed: Bool = false) -> [UInt8] {
    let width = extendedLengthWidth(payload.count)
    var bytes: [UInt8] = []
    bytes.reserveCapacity(2 + width + payload.count)
    bytes.append(0x80 | (isCompressed ? compressedBit : 0) | opcode.rawValue)
    bytes.append(width == 8 ? 127 : width == 2 ? 126 : UInt8(payload.count))
    for position in (0..<width).reversed() {
      bytes.append(UInt8(truncatingIfNeeded: payload.count >> (8 * position)))
    }
    bytes += payload
    return bytes
  }

  private static func extendedLengthWidth(_ payloadLength: Int) -> Int {
    payloadLength <= shortPayloadLimit ? 0 : payloadLength <= 0xFFFF ? 2 : 8
  }
}
