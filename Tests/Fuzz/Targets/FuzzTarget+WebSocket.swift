import WeftHTTP

extension FuzzTarget {
  /// Messages are the same however they are split, keep to the limit, and survive being sent back.
  static let websocket = FuzzTarget(
    name: "websocket",
    seeds: {
      let messages: [WebSocketMessage] = [
        .text(Array("[1,1,2,\"input\",\"é😀\"]".utf8)), .binary(Array(0..<200)), .ping([1]),
        .pong([]),
        .close(code: 1000, reason: "Done"), .close(code: nil, reason: ""),
      ]
      let frames = messages.map(\.encoded.asClientFrame)
      let fragments: [[UInt8]] = [[0x01, 2, 0x61, 0xC3], [0x89, 0], [0x00, 1, 0xA9], [0x80, 0]]
      return frames + [frames.flatMap { $0 }, fragments.flatMap(\.asClientFrame)]
    },
    check: { bytes in
      let whole = SocketReading(of: [bytes[...]])
      try require(whole == SocketReading(of: bytes.pieces), "split input gives the same messages")
      for message in whole.messages {
        try require(message.size <= SocketReading.limit, "a message keeps to its limit")
        let echo = SocketReading(of: [message.encoded.asClientFrame[...]])
        try require(echo.messages == [message], "a message survives its encoding")
      }
      return whole.violation == nil && !whole.messages.isEmpty
    })
}

struct SocketReading: Equatable {
  static let limit = 2000

  var messages: [WebSocketMessage] = []
  var violation: WebSocketViolation?

  init(of pieces: [ArraySlice<UInt8>], inflater: MessageInflater? = nil) {
    var parser = WebSocketParser(messageSizeLimit: Self.limit)
    do {
      for piece in pieces {
        parser.append(piece)
        while let message = try parser.next(inflater: inflater) {
          messages.append(message)
          if case .close = message { return }
        }
      }
    } catch {
      violation = error
    }
  }
}

extension WebSocketMessage {
  var size: Int {
    switch self {
    case .text(let bytes), .binary(let bytes), .ping(let bytes), .pong(let bytes): bytes.count
    case .close(_, let reason): reason.utf8.count
    }
  }
}

extension [UInt8] {
  /// This frame of a server's, masked as a client would send it.
  var asClientFrame: [UInt8] {
    let key: [UInt8] = [0x12, 0x00, 0xFF, 0x80]
    let start = self[1] == 127 ? 10 : self[1] == 126 ? 4 : 2
    let payload: [UInt8] = self[start...].enumerated().map { $1 ^ key[$0 % 4] }
    let header: [UInt8] = [self[0], self[1] | 0x80] + self[2..<start]
    return header + key + payload
  }
}
