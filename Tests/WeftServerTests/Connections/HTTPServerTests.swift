import Testing
import WeftHTTP

@testable import WeftServer

struct HTTPServerTests {
  @Test func dealsConnectionsToItsLoopsInTurn() async throws {
    try await EchoServer.run { _, loop in
      .text("\(ObjectIdentifier(loop)) \(loop.isCurrent)")
    } _: { echo in
      let loops = echo.server.loops.map { "\(ObjectIdentifier($0)) true" }
      let answers = try (0..<4).map { _ in try echo.connect().request("/").bodyText }
      #expect(answers == loops + loops)
    }
  }

  @Test func explainsABusyPort() async throws {
    let server = try HTTPServer(host: "localhost", port: 0, loops: 1)
    let error = #expect(throws: ListenError.self) {
      try HTTPServer(host: "localhost", port: server.port, loops: 1)
    }
    #expect(
      error?.description == """
        Cannot listen on localhost:\(server.port): the port is already in use; \
        stop the program that has it, or choose another with --port.
        """)
    await server.stop()
  }

  @Test(arguments: ["::1", "[::1]"]) func namesAnIPv6AddressInBrackets(host: String) {
    let error = #expect(throws: ListenError.self) { try HTTPServer(host: host, port: -1, loops: 1) }
    #expect(error?.description.hasPrefix("Cannot listen on [::1]:-1: ") == true)
  }

  @Test(arguments: [-1, 65536]) func refusesAPortOutOfRange(port: Int) {
    let error = #expect(throws: ListenError.self) {
      try HTTPServer(host: "127.0.0.1", port: port, loops: 1)
    }
    #expect(error?.cause == .invalidPort)
  }

  @Test func stoppingFinishesResponsesAndClosesTheRest() async throws {
    let steps = EventLog()
    try await EchoServer.run { request, _ in
      guard request.path == "/slow" else { return Response() }
      steps.record("responding")
      try? await steps.wait(for: "stopping")
      return .text("Done.")
    } _: { echo in
      let (busy, idle, socket) = try (echo.connect(), echo.connect(), echo.openSocket())
      #expect(try idle.request("/").status == .ok)
      try busy.send("GET /slow HTTP/1.1\r\nHost: h\r\n\r\n")
      try await steps.wait(for: "responding")

      async let stopped = echo.server.stop(within: .seconds(600))
      try await echo.log.wait(for: "first closed")
      steps.record("stopping")
      #expect(await stopped == nil)

      let response = try busy.readResponse()
      #expect(response.bodyText == "Done." && response.headers["Connection"] == "close")
      #expect(try idle.readToEnd().isEmpty)
      #expect(try socket.receiveCloseCode() == 1001)
    }
  }

  @Test func stoppingDoesNotWaitForeverForAHandler() async throws {
    let steps = EventLog()
    try await EchoServer.run { _, _ in
      steps.record("responding")
      try? await steps.wait(for: "stopped")
      steps.record("late")
      return Response(file: FileRegion(range: 0..<1) { _ in [0] })
    } _: { echo in
      let client = try echo.connect()
      try client.send("GET / HTTP/1.0\r\n\r\n")
      try await steps.wait(for: "responding")
      await echo.server.stop(within: .milliseconds(10))
      steps.record("stopped")
      try await steps.wait(for: "late")
      #expect(try client.readToEnd().isEmpty)
    }
  }
}
