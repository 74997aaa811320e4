import WeftHTTP

extension FuzzTarget {
  /// Inflated messages keep to the limit, owe nothing to what their inflater had before, and
  /// survive being compressed again.
  static let deflate = FuzzTarget(
    name: "deflate",
    seeds: {
      let messages: [WebSocketMessage] = [
        .text(Array(String(repeating: "[1,\"é\"],", count: 40).utf8)),
        .binary((0..<1500).map { UInt8($0 * $0 % 23) }),
        .binary(Array(repeating: 0, count: SocketReading.limit)),
      ]
      let frames = try messages.map { try compressed($0, windowBits: 15) }
      // A stored block, in two fragments.
      let stored: [[UInt8]] = [[0x41, 6, 0, 2, 0, 0xFD, 0xFF, 0x61], [0x80, 2, 0x62, 0]]
      return frames + [frames.flatMap { $0 }, stored.flatMap(\.asClientFrame)]
    },
    check: { bytes in
      // Sockets share an inflater, so what one leaves in it must not bear on the next.
      let inflater = MessageInflater()
      let whole = SocketReading(of: [bytes[...]], inflater: inflater)
      try require(
        whole == SocketReading(of: bytes.pieces, inflater: inflater),
        "split input, through a used inflater, gives the same messages")
      for message in whole.messages.prefix(4) {
        try require(message.size <= SocketReading.limit, "an inflated message keeps to its limit")
        let frame = try compressed(message, windowBits: 8 + bytes.count % 8)
        let echo = SocketReading(of: [frame[...]], inflater: inflater)
        try require(echo.messages == [message], "a message survives compression")
      }
      return whole.violation == nil && !whole.messages.isEmpty
    })

  private static func compressed(_ message: WebSocketMessage, windowBits: Int) throws -> [UInt8] {
    let offer = "permessage-deflate; server_max_window_bits=\(windowBits)"
    let request = try Request(target: "/", headers: ["Sec-WebSocket-Extensions": offer])
    guard let terms = DeflateTerms(offeredIn: request) else {
      throw Finding(description: "The offer \(offer) is refused")
    }
    return message.encoded(by: MessageDeflater(), under: terms).asClientFrame
  }
}
