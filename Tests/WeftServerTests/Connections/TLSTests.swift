import Testing
import WeftHTTP

@testable import WeftServer

struct TLSTests {
  @Test(arguments: [false, true]) func tellsEachRequestAboutItsConnection(tls: Bool) async throws {
    try await EchoServer.run(tls: tls) { request, _ in
      .text("\(request.clientAddress ?? "") \(request.isSecure)")
    } _: { echo in
      let client = try echo.connect()
      for _ in 0..<2 { #expect(try client.request("/").bodyText == "127.0.0.1 \(tls)") }
    }
  }

  @Test func carriesLargeBodiesAndFilesAndSaysWhenItEnds() async throws {
    let text = String(repeating: "0123456", count: 1 << 19)
    try await EchoServer.run(tls: true) { request, _ in
      let body = request.body
      return Response(file: FileRegion(range: 0..<body.count) { Array(body[$0]) })
    } _: { echo in
      let client = try echo.connect()
      let response = try client.request(
        "/", method: .post, headers: ["Connection": "close"], body: text)
      let isIntact = response.bodyText == text
      #expect(isIntact)
      #expect(try client.readToEnd().isEmpty)
      #expect(client.tls?.hasEnded == true)
    }
  }

  @Test func answersAClientThatHasSaidItsLast() async throws {
    try await EchoServer.run(limits: ServerLimits { $0.idleTimeout = .seconds(600) }, tls: true) {
      echo in
      let client = try echo.connect()
      let tls = try #require(client.tls)
      try client.sendRaw(
        tls.encrypt(Array("GET /a HTTP/1.1\r\nHost: h\r\n\r\n".utf8)) + tls.close())
      #expect(try client.readResponse().bodyText == "GET /a ")
      #expect(try client.readToEnd().isEmpty)
    }
  }

  @Test func movesBetweenLoopsWithARecordSplitAtAnyByte() async throws {
    try await EchoServer.run(tls: true) { echo in
      let socket = try echo.openSocket()
      let tls = try #require(socket.connection.tls)
      func record(_ texts: String...) -> [UInt8] {
        tls.encrypt(texts.flatMap { WebSocketClient.frame(.text(Array($0.utf8))) })
      }
      // A record of one such message has 29 bytes.
      for cut in 0..<29 {
        let (first, second) = (record("move\(1 - cut % 2)", "a"), record("b"))
        try socket.connection.sendRaw(first + second[..<cut])
        #expect(try socket.receiveText() == "loop\(1 - cut % 2): a")
        try socket.connection.sendRaw(Array(second[cut...]))
        #expect(try socket.receiveText() == "loop\(1 - cut % 2): b")
      }
      try socket.send("flood+move0", "after")
      #expect(try socket.receiveText().utf8.count == 12 << 20)
      #expect(try socket.receiveText() == "loop0: after")
    }
  }

  @Test func aDamagedRecordEndsOnlyItsOwnSocket() async throws {
    try await EchoServer.run(tls: true) { echo in
      let (socket, bystanders) = try (echo.openSocket(), [echo.connect(), echo.connect()])
      var record = try #require(socket.connection.tls).encrypt(WebSocketClient.frame(.ping([])))
      record[record.count - 1] ^= 1
      try socket.connection.sendRaw(record)
      #expect(try socket.connection.readToEnd().isEmpty)
      try await echo.log.wait(for: "first closed")
      for bystander in bystanders { #expect(try bystander.request("/").status == .ok) }
    }
  }

  @Test func tellsPlainHTTPWhatThePortSpeaks() async throws {
    try await EchoServer.run(tls: true) { echo in
      let client = try HTTPClient(port: echo.server.port)
      let response = try client.request("/")
      #expect(response.status == .badRequest && response.bodyText.contains("https://"))
      #expect(try client.readToEnd().isEmpty)
    }
  }

  @Test(arguments: [0, 20]) func timesOutAHandshake(byteCount: Int) async throws {
    let limits = ServerLimits {
      ($0.handshakeTimeout, $0.idleTimeout) = (.milliseconds(10), .seconds(600))
    }
    try await EchoServer.run(limits: limits, tls: true) { echo in
      let client = try HTTPClient(port: echo.server.port)
      try client.send(Array(TLSClient().encrypt([]).prefix(byteCount)))
      #expect(try client.readToEnd().isEmpty)
    }
  }

  @Test func theIdleTimeOutTakesOverFromTheHandshakes() async throws {
    let limits = ServerLimits {
      ($0.handshakeTimeout, $0.idleTimeout) = (.seconds(600), .milliseconds(10))
    }
    try await EchoServer.run(limits: limits, tls: true) { echo in
      let rest = try echo.connect().readToEnd()
      #expect(rest.isEmpty)
    }
  }
}
