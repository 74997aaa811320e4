import Testing

@testable import WeftHTTP
@testable import WeftServer

struct DeflateTests {
  private let text = String(repeating: "text ", count: 200)
  private let offer: HTTPHeaders = [
    "Sec-WebSocket-Extensions": "permessage-deflate; client_max_window_bits"
  ]

  private func compressed(_ text: String) -> [UInt8] {
    let payload = MessageDeflater().deflated(Array(text.utf8), windowSize: 1 << 15)
    var frame = WebSocketClient.frame(.text(payload))
    frame[0] |= 0x40
    return frame
  }

  @Test func compressesLargeMessagesOnAnyLoopButNoSecret() async throws {
    try await EchoServer.run { echo in
      let socket = try WebSocketClient(port: echo.server.port, path: "/socket", headers: offer)
      try socket.connection.send(compressed(text) + compressed("move1") + compressed(text))
      try socket.send("small", text + "/_weft/transfer/abc")
      for (expected, compressedCount) in [
        ("first: " + text, 1), ("loop1: " + text, 2), ("loop1: small", 2),
        ("loop1: " + text + "/_weft/transfer/abc", 2),
      ] {
        #expect(try socket.receiveText() == expected)
        #expect(socket.compressedCount == compressedCount)
      }
    }
  }

  @Test(arguments: [false, true]) func needsBothSidesToAgree(isOffered: Bool) async throws {
    try await EchoServer.run(compressesMessages: !isOffered) { echo in
      let socket = try WebSocketClient(
        port: echo.server.port, path: "/socket", headers: isOffered ? offer : [:])
      try socket.send(text)
      #expect(try socket.receiveText() == "first: " + text && socket.compressedCount == 0)
      try socket.connection.send(compressed(text))
      #expect(try socket.receiveCloseCode() == 1002)
    }
  }

  @Test func limitsAMessageAfterInflation() async throws {
    try await EchoServer.run(limits: ServerLimits { $0.messageSize = 999 }) { echo in
      let socket = try WebSocketClient(port: echo.server.port, path: "/socket", headers: offer)
      try socket.connection.send(compressed(text))
      #expect(try socket.receiveCloseCode() == 1009)
    }
  }
}
