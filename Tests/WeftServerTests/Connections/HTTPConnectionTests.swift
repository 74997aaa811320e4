import Testing
import WeftHTTP

@testable import WeftServer

struct HTTPConnectionTests {
  private let post = "POST / HTTP/1.1\r\nHost: h\r\n"

  @Test func keepsAConnectionUntilAskedToClose() async throws {
    try await EchoServer.run { echo in
      let client = try echo.connect()
      #expect(try client.request("/a").bodyText == "GET /a ")
      #expect(try client.request("/b", method: .head).headers["Content-Length"] == "8")
      #expect(try client.request("/c", method: .put, body: "x").bodyText == "PUT /c x")
      #expect(try client.request("/", headers: ["Connection": "close"]).status == .ok)
      #expect(try client.readToEnd().isEmpty)
    }
  }

  @Test func answersAPipelineInOrderEvenAfterTheClientStopsSending() async throws {
    try await EchoServer.run { echo in
      let client = try echo.connect()
      try client.send((0..<100).map { "GET /\($0) HTTP/1.1\r\nHost: h\r\n\r\n" }.joined())
      client.endOutput()
      for index in 0..<100 { #expect(try client.readResponse().bodyText == "GET /\(index) ") }
      #expect(try client.readToEnd().isEmpty)
    }
  }

  @Test func aPipelineKeepsItsFramingAfterHeadAndEndsAtAnError() async throws {
    try await EchoServer.run { echo in
      let client = try echo.connect()
      let rest = " HTTP/1.1\r\nHost: h\r\n\r\n"
      let ambiguous = post + "Content-Length: 5\r\nTransfer-Encoding: chunked\r\n\r\n0\r\n\r\n"
      try client.send("HEAD /a\(rest)GET /b\(rest)\(ambiguous)GET /c\(rest)")
      #expect(try client.readResponse(hasBody: false).headers["Content-Length"] == "8")
      #expect(try client.readResponse().bodyText == "GET /b ")
      #expect(try client.readResponse().status == .badRequest)
      #expect(try client.readToEnd().isEmpty)
    }
  }

  @Test func readsARequestSplitAtAnyByte() async throws {
    let bytes = Array((post + "Transfer-Encoding: chunked\r\n\r\n2\r\nhi\r\n0\r\n\r\n").utf8)
    try await EchoServer.run { echo in
      let client = try echo.connect()
      for cut in bytes.indices {
        // The answer to the whole request shows that the server has read the first part.
        try client.send(bytes + bytes[..<cut])
        #expect(try client.readResponse().bodyText == "POST / hi")
        try client.send(Array(bytes[cut...]))
        #expect(try client.readResponse().bodyText == "POST / hi")
      }
    }
  }

  @Test func invitesAnExpectedBody() async throws {
    try await EchoServer.run { echo in
      let client = try echo.connect()
      try client.send(post + "Expect: 100-continue\r\nContent-Length: 2\r\n\r\n")
      #expect(try client.readResponse().status.code == 100)
      try client.send("hi")
      #expect(try client.readResponse().bodyText == "POST / hi")
    }
  }

  @Test(arguments: ["nonsense\r\n", "GET / HTTP/1.1\r\n\r\n", "GET / HT"])
  func refusesMalformedInputAndServesOthers(text: String) async throws {
    try await EchoServer.run { echo in
      let (bystanders, client) = try ([echo.connect(), echo.connect()], echo.connect())
      try client.send(text)
      client.endOutput()
      #expect(try client.readResponse().status == .badRequest)
      #expect(try client.readToEnd().isEmpty)
      for bystander in bystanders { #expect(try bystander.request("/").status == .ok) }
    }
  }

  @Test func aRefusalReachesAClientThatIsStillSending() async throws {
    try await EchoServer.run(limits: ServerLimits(lingerTimeout: .seconds(600))) { echo in
      let client = try echo.connect()
      try client.send(post + "Content-Length: \(16 << 20)\r\n\r\n")
      try client.send([UInt8](repeating: 0, count: 16 << 20))
      #expect(try client.readResponse().status == .contentTooLarge)
    }
  }

  @Test func timesOutSlowRequests() async throws {
    let limits = ServerLimits {
      ($0.headerTimeout, $0.bodyTimeout) = (.milliseconds(10), .milliseconds(10))
    }
    try await EchoServer.run(limits: limits) { echo in
      for text in [post, post + "Content-Length: 2\r\n\r\na"] {
        let client = try echo.connect()
        try client.send(text)
        #expect(try client.readResponse().status == .requestTimeout)
      }
    }
  }

  @Test func closesAnIdleConnectionSilently() async throws {
    try await EchoServer.run(limits: ServerLimits { $0.idleTimeout = .milliseconds(10) }) { echo in
      let rest = try echo.connect().readToEnd()
      #expect(rest.isEmpty)
    }
  }

  @Test func sendsBodiesLargerThanTheKernelHolds() async throws {
    let bytes = Array(String(repeating: "0123456", count: 1 << 20).utf8)
    try await EchoServer.run { request, _ in
      request.path == "/file"
        ? Response(file: FileRegion(range: 3..<bytes.count) { Array(bytes[$0]) })
        : Response(body: bytes)
    } _: { echo in
      let client = try echo.connect()
      try client.send("GET /file HTTP/1.1\r\nHost: h\r\n\r\nGET / HTTP/1.0\r\n\r\n")
      let (file, memory) = try (client.readResponse(), client.readResponse())
      let isIntact = file.body == Array(bytes[3...]) && memory.body == bytes
      #expect(isIntact)
      #expect(try client.readToEnd().isEmpty)
    }
  }

  @Test func closesWhenAFileFallsShort() async throws {
    try await EchoServer.run { _, _ in
      Response(file: FileRegion(range: 0..<10) { _ in nil })
    } _: { echo in
      let client = try echo.connect()
      #expect(throws: ClientError.self) { try client.request("/") }
    }
  }
}
