import Testing
import WeftHTTP

/// A client's frame, from its first byte and its payload.
private func frame(_ first: UInt8, _ payload: some Sequence<UInt8>) -> [UInt8] {
  let key: [UInt8] = [0x37, 0xFA, 0x21, 0x3D]
  let masked = payload.enumerated().map { $1 ^ key[$0 % 4] }
  var header = Array(WebSocketMessage.binary(masked).encoded.dropLast(masked.count))
  header[0] = first
  header[1] |= 0x80
  return header + key + masked
}

private func parse(
  _ pieces: [[UInt8]], limit: Int = 1 << 20
) -> (messages: [WebSocketMessage], code: UInt16?) {
  WebSocketParser.parse(pieces, limit: limit)
}

struct WebSocketParserTests {
  private let conversation = Array(
    [
      [0x81, 0x85, 0x37, 0xFA, 0x21, 0x3D, 0x7F, 0x9F, 0x4D, 0x51, 0x58],
      frame(0x01, [0xC3]), frame(0x89, [1]), frame(0x00, []), frame(0x80, [0xA9]),
      frame(0x82, repeatElement(0xFF, count: 126)), frame(0x8A, []), frame(0x81, []),
      frame(0x88, [0x03, 0xE8] + "bye".utf8),
    ].joined())

  @Test func parsesAConversationHoweverItIsSplit() {
    let expected: [WebSocketMessage] = [
      .text(Array("Hello".utf8)), .ping([1]), .text(Array("é".utf8)),
      .binary(Array(repeating: 0xFF, count: 126)), .pong([]), .text([]),
      .close(code: 1000, reason: "bye"),
    ]
    for pieces in conversation.everySplit { #expect(parse(pieces) == (expected, nil)) }
  }

  static let violations: [([UInt8], UInt16)] = [
    ([0x81, 0x00], 1002),
    (frame(0xC1, []), 1002),
    (frame(0x83, []), 1002),
    (frame(0x8B, []), 1002),
    (frame(0x09, []), 1002),
    (frame(0x89, repeatElement(0, count: 126)), 1002),
    (frame(0x80, []), 1002),
    (frame(0x01, []) + frame(0x81, []), 1002),
    ([0x81, 0xFE, 0, 1], 1002),
    ([0x81, 0xFF, 0x80, 0, 0, 0, 0, 0, 0, 0], 1002),
    ([0x81, 0xFF, 0x7F, 0xFF, 0xFF, 0xFF, 0xFF, 0xFF, 0xFF, 0xFF], 1009),
    ([0x81, 0xFF, 0, 0, 0, 0, 0, 0x10, 0, 1], 1009),
    (frame(0x81, [0xC3]), 1007),
    (frame(0x81, [0xC0, 0x80]), 1007),
    (frame(0x81, [0xED, 0xA0, 0x80]), 1007),
    (frame(0x88, [0x03]), 1002),
    (frame(0x88, [0x03, 0xED]), 1002),
    (frame(0x88, [0x03, 0xE8, 0xFF]), 1007),
  ]

  @Test(arguments: violations) func answersAViolationWithItsCode(bytes: [UInt8], code: UInt16) {
    for pieces in bytes.everySplit { #expect(parse(pieces) == ([], code)) }
  }

  @Test func limitsTheWholeMessage() {
    let start = frame(0x02, [1, 2])
    #expect(parse([start, frame(0x80, [3])], limit: 3) == ([.binary([1, 2, 3])], nil))
    #expect(parse([start, frame(0x80, [3, 4])], limit: 3) == ([], 1009))
  }

  @Test(
    arguments: [
      (125, [125]), (126, [126, 0, 126]), (65535, [126, 255, 255]),
      (65536, [127, 0, 0, 0, 0, 0, 1, 0, 0]),
    ] as [(Int, [UInt8])])
  func usesTheShortestLength(count: Int, length: [UInt8]) {
    let payload = [UInt8](repeating: 0x61, count: count)
    #expect(WebSocketMessage.text(payload).encoded == [0x81] + length + payload)
    #expect(parse([frame(0x81, payload)]) == ([.text(payload)], nil))
  }

  @Test func cutsALongCloseReasonBetweenScalars() {
    let message = WebSocketMessage.close(code: 1001, reason: String(repeating: "é", count: 99))
    #expect(message.encoded == [0x88, 124, 0x03, 0xE9] + String(repeating: "é", count: 61).utf8)
  }

  @Test func damagedInputReadsTheSameWholeOrByteByByte() {
    var generator = SeededGenerator(seed: 3)
    for _ in 0..<500 {
      let bytes = generator.damage(conversation)
      #expect(parse([bytes]) == parse(bytes.map { [$0] }), "\(bytes)")
    }
  }
}
