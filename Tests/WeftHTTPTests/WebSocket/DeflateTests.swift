import CWeftZlib
import Testing

@testable import WeftHTTP

/// A client's frame. A key of zeros leaves the payload as it is.
private func frame(_ first: UInt8, _ payload: [UInt8]) -> [UInt8] {
  let header = WebSocketMessage.binary(payload).encoded.dropLast(payload.count)
  return [first, header[1] | 0x80] + header.dropFirst(2) + [0, 0, 0, 0] + payload
}

private func terms(_ offer: String) throws -> DeflateTerms? {
  DeflateTerms(offeredIn: try Request(target: "/", headers: ["Sec-WebSocket-Extensions": offer]))
}

struct DeflateTests {
  /// "Hello", as in RFC 7692 §7.2.3.
  private static let hello: [UInt8] = [0xF2, 0x48, 0xCD, 0xC9, 0xC9, 0x07, 0x00]
  private let inflater = MessageInflater()
  private let deflater = MessageDeflater()

  private func parse(
    _ pieces: [[UInt8]], limit: Int = 1 << 20
  ) -> (messages: [WebSocketMessage], code: UInt16?) {
    WebSocketParser.parse(pieces, limit: limit, inflater: inflater)
  }

  @Test(arguments: [
    ("permessage-deflate", ""),
    ("PerMessage-Deflate ; client_max_window_bits;server_no_context_takeover", ""),
    ("permessage-deflate; client_max_window_bits=9; client_no_context_takeover", ""),
    ("permessage-deflate; server_max_window_bits = \"8\"", "; server_max_window_bits=8"),
    (
      "other, permessage-deflate; x, permessage-deflate; server_max_window_bits=15",
      "; server_max_window_bits=15"
    ),
  ])
  func acceptsAnOffer(offer: String, ending: String) throws {
    #expect(
      try terms(offer)?.fieldValue
        == "permessage-deflate; server_no_context_takeover; client_no_context_takeover" + ending)
  }

  @Test(arguments: [
    "server_max_window_bits", "server_max_window_bits=7", "server_max_window_bits=16",
    "server_max_window_bits=09", "client_max_window_bits=", "server_no_context_takeover=1",
    "client_max_window_bits; client_max_window_bits", "unknown",
  ])
  func declinesAMalformedOffer(parameters: String) throws {
    #expect(try terms("permessage-deflate; " + parameters) == nil)
  }

  private let conversation = Array(
    [
      frame(0xC1, hello),
      frame(0x41, Array(hello[..<3])), frame(0x89, []), frame(0x80, Array(hello[3...])),
      frame(0xC1, [0x00, 0x05, 0x00, 0xFA, 0xFF] + Array("Hello".utf8) + [0x00]),
      frame(0xC1, [0xF3, 0x48, 0xCD, 0xC9, 0xC9, 0x07, 0x00, 0x00]),
      frame(0xC1, [0xF2, 0x48, 0x05, 0, 0, 0, 0xFF, 0xFF, 0xCA, 0xC9, 0xC9, 0x07, 0x00]),
      frame(0x81, Array("Hello".utf8)), frame(0xC2, [0x00]),
    ].joined())

  @Test func readsTheExamplesOfTheRFCHoweverTheyAreSplit() {
    let hello = WebSocketMessage.text(Array("Hello".utf8))
    let expected = [hello, .ping([]), hello, hello, hello, hello, hello, .binary([])]
    for pieces in conversation.everySplit { #expect(parse(pieces) == (expected, nil)) }
  }

  @Test func damagedInputReadsTheSameWholeOrByteByByte() {
    var generator = SeededGenerator(seed: 5)
    for _ in 0..<500 {
      let bytes = generator.damage(conversation)
      #expect(parse([bytes]) == parse(bytes.map { [$0] }), "\(bytes)")
    }
  }

  static let violations: [([UInt8], UInt16)] = [
    (frame(0xC9, []), 1002),
    (frame(0x41, []) + frame(0xC0, hello), 1002),
    (frame(0xE1, hello), 1002),
    (frame(0xC1, [0xFF, 0xFF]), 1007),
    (frame(0xC1, [0x00, 0x01, 0x00, 0xFE, 0xFF, 0xC3, 0x00]), 1007),
    // This refers back to the "Hello" of another socket.
    (frame(0xC1, [0xF2, 0x00, 0x11, 0x00, 0x00]), 1007),
  ]

  @Test(arguments: violations)
  func aViolationLeavesTheInflaterFitForOthers(bytes: [UInt8], code: UInt16) {
    for pieces in bytes.everySplit {
      #expect(parse([frame(0xC1, Self.hello)]) == ([.text(Array("Hello".utf8))], nil))
      #expect(parse(pieces) == ([], code))
    }
  }

  @Test(arguments: [1, 16 << 10, 1 << 20]) func limitsTheInflatedSize(size: Int) {
    let message = [UInt8](repeating: 7, count: size + 100)
    let bytes = frame(0xC2, deflater.deflated(message, windowSize: 1 << 15))
    let isAccepted = parse([bytes], limit: message.count) == ([.binary(message)], nil)
    #expect(isAccepted)
    #expect(parse([bytes], limit: message.count - 1).code == 1009)
  }

  @Test func compressesEachMessageAloneAndOnlyIfThatPays() throws {
    let terms = try #require(try terms("permessage-deflate"))
    let large = WebSocketMessage.text([UInt8](repeating: 0x61, count: 256))
    let first = large.encoded(by: deflater, under: terms)
    #expect(first[0] == 0xC1 && first.count < 20)
    #expect(large.encoded(by: deflater, under: terms) == first)
    for message in [
      WebSocketMessage.text(.init(repeating: 0x61, count: 255)), .binary(Array(0...255)),
    ] {
      #expect(message.encoded(by: deflater, under: terms) == message.encoded)
    }
  }

  @Test(arguments: Int32(8)...15) func staysWithinTheClientsWindow(bits: Int32) throws {
    // Noise that repeats from just too far back, which a larger window would refer to.
    var generator = SeededGenerator(seed: 1)
    let noise = (0..<(1 << bits) + 9).map { _ in UInt8.random(in: 0..<64, using: &generator) }
    let message = noise + noise
    let terms = try #require(try terms("permessage-deflate; server_max_window_bits=\(bits)"))
    let payload = deflater.deflated(message, windowSize: terms.windowSize)

    // With room for one byte at a time, zlib has nothing but its window to look back into.
    let stream = ZlibStream { weft_inflate_init($0, -bits) }
    defer { inflateEnd(stream.pointer) }
    var output: [UInt8] = []
    var byte: UInt8 = 0
    payload.withUnsafeBufferPointer { input in
      stream.pointer.pointee.next_in = input.baseAddress
      stream.pointer.pointee.avail_in = uInt(input.count)
      withUnsafeMutablePointer(to: &byte) { byte in
        while true {
          stream.pointer.pointee.next_out = byte
          stream.pointer.pointee.avail_out = 1
          inflate(stream.pointer, Z_SYNC_FLUSH)
          guard stream.pointer.pointee.avail_out == 0 else { return }
          output.append(byte.pointee)
        }
      }
    }
    let isIntact = output == message
    #expect(isIntact)
  }
}
