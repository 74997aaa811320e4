import Testing
import WeftHTTP

@testable import WeftServer

struct WebSocketConnectionTests {
  @Test func exchangesMessagesAndClosesCleanly() async throws {
    try await EchoServer.run { echo in
      let socket = try echo.openSocket()
      try socket.send("é")
      #expect(try socket.receiveText() == "first: é")
      try socket.send(.ping([1]))
      #expect(try socket.receive() == .pong([1]))
      try socket.send(.close(code: 1000, reason: "Bye."))
      #expect(try socket.receiveCloseCode() == 1000)
      #expect(try socket.connection.readToEnd().isEmpty)
      await echo.server.stop()
      #expect(echo.log.events == ["first closed", "first released"])
    }
  }

  @Test func keepsAFrameThatCameWithTheHandshake() async throws {
    try await EchoServer.run { echo in
      let client = try echo.connect()
      let fields = WebSocketClient.handshakeHeaders.fields.map { "\($0.name): \($0.value)\r\n" }
      let head = "GET /socket HTTP/1.1\r\nHost: h\r\n\(fields.joined())\r\n"
      try client.send(head.utf8 + WebSocketClient.frame(.text(Array("early".utf8))))
      #expect(try client.readResponse().headers["Connection"] == "Upgrade")
      #expect(try WebSocketClient(upgraded: client).receiveText() == "first: early")
    }
  }

  @Test func refusesBadAndUnwelcomeHandshakes() async throws {
    try await EchoServer.run { echo in
      let client = try echo.connect()
      var headers = WebSocketClient.handshakeHeaders
      headers["Origin"] = "http://elsewhere.test"
      #expect(try client.request("/socket").status == .upgradeRequired)
      #expect(try client.request("/socket", headers: headers).status == .forbidden)
      #expect(try client.request("/").status == .ok)
    }
  }

  @Test(
    arguments: [
      ([0x81, 0x00], 1002),
      (WebSocketClient.frame(.binary([1])), 1003),
      (WebSocketClient.frame(.text([0xFF])), 1007),
      ([0x81, 0xFF, 0, 0, 0, 0, 0, 0x10, 0, 1], 1009),
      (WebSocketClient.frame(.text(Array("close+unsent".utf8))), 4000),
    ] as [([UInt8], UInt16)])
  func closesWithACodeAndServesOthers(bytes: [UInt8], code: UInt16) async throws {
    try await EchoServer.run { echo in
      let (bystanders, socket) = try ([echo.openSocket(), echo.openSocket()], echo.openSocket())
      try socket.connection.send(bytes + WebSocketClient.frame(.text(Array("unread".utf8))))
      #expect(try socket.receiveCloseCode() == code)
      #expect(try socket.connection.readToEnd().isEmpty)
      for bystander in bystanders {
        try bystander.send("hi")
        #expect(try bystander.receiveText() == "first: hi")
      }
    }
  }

  @Test func reportsAPeerThatVanishes() async throws {
    try await EchoServer.run { echo in
      _ = try echo.openSocket()
      try await echo.log.wait(for: "first released")
      #expect(echo.log.events == ["first closed", "first released"])
    }
  }

  @Test func pingsASilentPeerAndThenDropsIt() async throws {
    try await EchoServer.run(limits: ServerLimits(pingInterval: .milliseconds(5))) { echo in
      let socket = try echo.openSocket()
      #expect(try socket.connection.readToEnd() == WebSocketMessage.ping([]).encoded)
      try await echo.log.wait(for: "first closed")
    }
  }

  @Test func keepsAPeerThatAnswersPings() async throws {
    try await EchoServer.run(limits: ServerLimits(pingInterval: .seconds(600))) { echo in
      let (socket, loop) = (try echo.openSocket(), echo.server.loops[0])
      for _ in 0..<3 {
        try socket.send(.pong([]))
        try socket.send("heard")
        #expect(try socket.receiveText() == "first: heard")
        await loop.perform { for _ in 0..<2 { loop.checkWebSockets() } }
        #expect(try socket.receive() == .ping([]))
      }
    }
  }

  @Test(arguments: [
    ("flood+flood", ServerLimits { $0.queuedOutputSize = 1024 }),
    ("flood", ServerLimits { $0.writeTimeout = .milliseconds(10) }),
  ])
  func dropsAPeerThatDoesNotRead(command: String, limits: ServerLimits) async throws {
    try await EchoServer.run(limits: limits) { echo in
      let socket = try echo.openSocket()
      try socket.send(command)
      try await echo.log.wait(for: "first closed")
      #expect(try socket.connection.readToEnd().count < 12 << 20)
    }
  }

  @Test func holdsMessagesBackWhileOutputIsBackedUp() async throws {
    try await EchoServer.run(limits: ServerLimits { $0.queuedOutputSize = 1 << 20 }) { echo in
      let socket = try echo.openSocket()
      try socket.send("flood", "next")
      #expect(try socket.receiveText().utf8.count == 12 << 20)
      #expect(try socket.receiveText() == "first: next")
    }
  }

  @Test func movesBetweenLoopsWithUnreadBytes() async throws {
    try await EchoServer.run { echo in
      let socket = try echo.openSocket()
      let bytes = ["move0", "a", "move1+b", "c", "move1+move0", "d", "e"].flatMap {
        WebSocketClient.frame(.text(Array($0.utf8)))
      }
      try socket.connection.send(bytes.dropLast(3))
      for expected in ["loop0: a", "loop0: b", "loop1: c", "loop0: d"] {
        #expect(try socket.receiveText() == expected)
      }
      try socket.connection.send(bytes.suffix(3))
      #expect(try socket.receiveText() == "loop0: e")
      await echo.server.stop()
      #expect(echo.log.events.filter { $0.hasSuffix("closed") } == ["loop0 closed"])
    }
  }

  @Test func aMoveLosesNoQueuedOutput() async throws {
    try await EchoServer.run { echo in
      let socket = try echo.openSocket()
      try socket.send("flood+move1", "after")
      #expect(try socket.receiveText().utf8.count == 12 << 20)
      #expect(try socket.receiveText() == "loop1: after")
    }
  }

  @Test(arguments: ["close+move1", "move1+close"])
  func aFailedMoveCompletesAndThenReportsTheClose(commands: String) async throws {
    try await EchoServer.run { echo in
      let socket = try echo.openSocket()
      try socket.send(commands)
      #expect(try socket.receiveCloseCode() == 4000)
      try await echo.log.wait(for: "loop1 released")
      #expect(echo.log.events == ["first released", "loop1 closed", "loop1 released"])
    }
  }

  @Test func aMoveToAStoppedLoopReportsTheClose() async throws {
    try await EchoServer.run { echo in
      let socket = try echo.openSocket()
      await echo.server.loops[1].stop()
      try socket.send("move1")
      try await echo.log.wait(for: "loop1 closed")
      #expect(try socket.connection.readToEnd().isEmpty)
    }
  }
}
