import Testing
import WeftApp
import WeftCore
import WeftHTTP

@testable import WeftServer

/// More clients, and more input, than the server has room for.
struct LoadTests {
  @Test(arguments: [false, true]) func refusesConnectionsPastTheLimit(tls: Bool) async throws {
    try await EchoServer.run(limits: ServerLimits { $0.connections = 2 }, tls: tls) { echo in
      let (socket, client) = try (echo.openSocket(), echo.connect())
      // A socket keeps its place when it moves.
      try socket.send("move1", "a")
      #expect(try socket.receiveText() == "loop1: a")
      for _ in 0..<3 {
        #expect(try echo.connect().request("/").status == .serviceUnavailable)
      }
      #expect(try client.request("/").status == .ok)
      try socket.send("b")
      #expect(try socket.receiveText() == "loop1: b")

      socket.connection.endOutput()
      try await echo.wait { _ in try echo.connect().request("/").status == .ok }
    }
  }

  @Test func keepsDescriptorsInReserveAndWarnsOnce() {
    let warnings = Locked<[String]>([])
    let log = Log { entry in warnings.withLock { $0.append(entry.message) } }
    let counter = ConnectionCounter(connections: 1000, descriptors: 64, log: log)
    var places = (0..<100).compactMap { _ in counter.place() }
    #expect(places.map(\.isServed) == (0..<52).map { $0 < 48 })
    places.removeFirst()
    #expect(counter.place()?.isServed == true)
    withExtendedLifetime(places) {}
    #expect(
      warnings.withLock { $0 } == [
        "Clients are refused, since 48 connections are open. Raise the limit on open files."
      ])
  }

  @Test func countsBytesAndConnectionsOnEachLoop() async throws {
    try await EchoServer.run { echo in
      let request = "GET / HTTP/1.0\r\n\r\n"
      var client: HTTPClient? = try echo.connect()
      try client?.send(request)
      let size = try #require(try client?.readToEnd().count)
      client = nil
      let socket = try echo.openSocket()
      let first = Traffic(bytesIn: request.utf8.count, bytesOut: size, openConnections: 0)
      try await echo.wait { $0[0] == first && $0[1].openConnections == 1 }
      try socket.send("move0")
      try await echo.wait { $0.map(\.openConnections) == [1, 0] }
      withExtendedLifetime(socket) {}
    }
  }

  @Test(arguments: [
    WebSocketClient.frame(.ping([UInt8](repeating: 0, count: 125))),
    Array("GET /\(String(repeating: "a", count: 8000)) HTTP/1.1\r\nHost: h\r\n\r\n".utf8),
  ])
  func stopsReadingAClientThatNeverReads(bytes: [UInt8]) async throws {
    try await EchoServer.run { echo in
      let client = try bytes[0] == 0x89 ? echo.openSocket().connection : echo.connect()
      let loop = echo.server.loops[0]
      let flood = Array(repeatElement(bytes, count: (64 << 10) / bytes.count).joined())
      var rest = flood[...]
      // The flood goes on until the server has output waiting and takes in no more.
      var (lastCount, queued) = (0, 0)
      try await echo.wait { traffic in
        while case let count = client.sendWithoutWaiting(rest), count > 0 {
          rest = count == rest.count ? flood[...] : rest.dropFirst(count)
        }
        queued = await loop.perform { loop.streams.map(\.queuedByteCount).max() ?? 0 }
        defer { lastCount = traffic[0].bytesIn }
        return queued > 0 && traffic[0].bytesIn == lastCount
      }
      let traffic = await loop.perform { loop.traffic }
      #expect(queued < 300 << 10)
      // A pong is four bytes shorter than its ping.
      #expect(traffic.bytesIn - traffic.bytesOut * 131 / 127 < 256 << 10)
      for _ in 0..<2 { #expect(try echo.connect().request("/").status == .ok) }
    }
  }

  @Test func aBurstOfMessagesLetsOtherWorkRun() async throws {
    try await EchoServer.run { echo in
      let socket = try echo.openSocket()
      let texts = ["yield"] + (0..<1000).map(String.init)
      try socket.connection.send(texts.flatMap { WebSocketClient.frame(.text(Array($0.utf8))) })
      let answers = try texts.map { _ in try socket.receiveText() }
      #expect(try #require(answers.firstIndex(of: "other work")) < 100)
      #expect(answers.filter { $0 != "other work" } == (0..<1000).map { "first: \($0)" })
    }
  }
}
