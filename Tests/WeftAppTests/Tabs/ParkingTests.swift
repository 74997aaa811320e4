import Testing

@testable import WeftTesting

private struct Lobby: App {
  var routes: some Routes {
    Page("/") { request in
      if request.cookie("banned") != nil { throw HTTPError(.forbidden) }
      return button { "Ring" }.on(.click) {}
    }
  }
}

@Suite struct ParkingTests {
  private let server: SimulatedServer

  init() throws {
    server = try SimulatedServer(Lobby())
  }

  private func open(
    _ tab: String = "a", attempt: Int = 1, epoch: Int = 0, cookies: String = "",
    path: String = TabSocket.path
  ) throws -> SimulatedSocket {
    var hello = ClientMessage.Hello(
      token: "", target: "/", isAdopted: true, digest: "", script: ClientScript.name(for: .plain),
      tab: tab)
    (hello.attempt, hello.epoch, hello.lastFrame) = (attempt, epoch, min(epoch, 1))
    let socket = try SimulatedSocket(to: server, hello: hello, cookies: cookies, path: path)
    socket.deliver()
    return socket
  }

  private func park(_ tab: String = "a", cookies: String = "") throws -> Session {
    let socket = try open(tab, cookies: cookies)
    defer { socket.close() }
    return try #require(socket.tab?.session)
  }

  @Test func aTabIsKeptForHalfAnHourFromItsLastDisconnection() throws {
    defer { server.stop() }
    let session = try park()
    server.advance(by: .seconds(29 * 60))
    try open(attempt: 2, epoch: 1).close()
    server.advance(by: .seconds(30 * 60 - 1))
    #expect(!session.isClosed)
    server.advance(by: .seconds(1))
    #expect(session.isClosed)
  }

  @Test func pastTheBudgetTheLongestParkedGoesAndOneTimerServesAll() throws {
    let sessions = try (0...5000).map { try park("\($0)") }
    #expect(sessions.indices.filter { sessions[$0].isClosed } == [0])
    #expect(server.clock.sleepers.count == 1)
    server.stop()
    #expect(sessions.allSatisfy { $0.isClosed })
  }

  @Test func onlyTheSameBrowserResumesAPage() throws {
    defer { server.stop() }
    let session = try park(cookies: "weft-browser=1")
    for cookies in ["", "weft-browser=2"] {
      #expect(try #require(open(attempt: 2, epoch: 1, cookies: cookies).tab?.session) !== session)
    }
    let island = try open(
      attempt: 2, epoch: 1, cookies: "weft-browser=1", path: TabSocket.islandPath)
    #expect(island.tab == nil)
    #expect(try open(attempt: 2, epoch: 1, cookies: "weft-browser=1; banned=1").tab == nil)
    #expect(try open(attempt: 3, epoch: 1, cookies: "weft-browser=1; a=b").tab?.session === session)
  }

  @Test func aTabThatSaysGoodbyeEndsAtOnce() throws {
    let socket = try open()
    let session = try #require(socket.tab?.session)
    socket.up = [Array(#"["bye"]"#.utf8)]
    socket.deliver()
    socket.close()
    #expect(session.isClosed)
  }

  @Test func aSessionThatAnotherNodeHasOvertakenIsNotResumed() throws {
    defer { server.stop() }
    let session = try park()
    let socket = try open(attempt: 3, epoch: 2)
    #expect(session.isClosed)
    #expect(try Frame(parsing: socket.down[0]).operations.first == .epoch(3, .rebuildChanged))
  }

  @Test func aClientThatNeverAcknowledgesHoldsBoundedMemory() throws {
    defer { server.stop() }
    let socket = try open()
    for number in 1...2000 {
      socket.up = [Array("[\(number),1,1]".utf8)]
      socket.deliver()
    }
    #expect(socket.down.count == 2001)
    #expect(socket.tab?.session?.retainedByteCount == 256 * "[2001,2000]".count)
  }
}
