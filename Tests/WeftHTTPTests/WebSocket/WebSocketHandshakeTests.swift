import Testing
import WeftHTTP

struct WebSocketHandshakeTests {
  private let valid: HTTPHeaders = [
    "Upgrade": "WebSocket", "Connection": "keep-alive, Upgrade", "Sec-WebSocket-Version": "13",
    "Sec-WebSocket-Key": "dGhlIHNhbXBsZSBub25jZQ==",
  ]

  @Test func answersTheExampleOfTheRFC() throws {
    let response = WebSocketHandshake.response(to: try Request(target: "/", headers: valid))
    #expect(response.status == .switchingProtocols)
    #expect(response.headers["Sec-WebSocket-Accept"] == "s3pPLMBiTxaQ9kYGzzhZRbK+xOo=")
  }

  @Test(arguments: [
    ("Upgrade", "h2c", 426), ("Connection", "close", 426), ("Sec-WebSocket-Version", "8", 426),
    ("Sec-WebSocket-Key", "c2hvcnQ=", 400), ("Sec-WebSocket-Key", "=é=", 400),
    ("Sec-WebSocket-Key", "====", 400), ("Sec-WebSocket-Key", "", 400),
  ])
  func refusesABadField(name: String, value: String, code: Int) throws {
    var request = try Request(target: "/", headers: valid)
    request.headers[name] = value
    #expect(WebSocketHandshake.response(to: request).status.code == code)
  }

  @Test func refusesOtherMethods() throws {
    let request = try Request(method: .post, target: "/", headers: valid)
    #expect(WebSocketHandshake.response(to: request).status == .methodNotAllowed)
  }
}
