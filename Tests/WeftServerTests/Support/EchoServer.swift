import WeftApp
import WeftHTTP

@testable import WeftServer

/// Events from any thread, which a test can wait for.
final class EventLog: Sendable {
  private let storage = Locked<[String]>([])

  var events: [String] { storage.withLock { $0 } }

  func record(_ event: String) {
    storage.withLock { $0.append(event) }
  }

  func wait(for event: String) async throws {
    let deadline = ContinuousClock.now + .seconds(120)
    while !events.contains(event) {
      guard ContinuousClock.now < deadline else {
        throw ClientError(description: "\(event) is not among \(events).")
      }
      try await Task.sleep(for: .milliseconds(2))
    }
  }
}

/// A server on two loops that repeats requests, and messages at `/socket`, back to the client.
struct EchoServer: ServerDelegate {
  typealias Responder = @Sendable (Request, EventLoop) async -> Response

  let server: HTTPServer
  let log = EventLog()
  private let hasTLS: Bool
  private let responder: Responder

  /// Runs `body` against a fresh server, and stops it afterwards.
  static func run(
    limits: ServerLimits = ServerLimits(), tls: Bool = false, compressesMessages: Bool = true,
    responder: @escaping Responder = { request, _ in
      .text("\(request.method) \(request.target) " + String(decoding: request.body, as: UTF8.self))
    },
    _ body: (EchoServer) async throws -> Void
  ) async throws {
    let server = try HTTPServer(
      host: "127.0.0.1", port: 0, loops: 2, limits: limits,
      certificate: tls ? TLSCertificate.selfSigned.get() : nil,
      compressesMessages: compressesMessages)
    let echo = EchoServer(server: server, hasTLS: tls, responder: responder)
    server.start(delegate: echo)
    do {
      try await body(echo)
    } catch {
      await server.stop()
      throw error
    }
    await server.stop()
  }

  func connect() throws -> HTTPClient { try HTTPClient(port: server.port, tls: hasTLS) }

  func openSocket() throws -> WebSocketClient {
    try WebSocketClient(port: server.port, path: "/socket", tls: hasTLS)
  }

  /// Waits for a condition, which is given the counters of each loop.
  func wait(until condition: ([Traffic]) async throws -> Bool) async throws {
    let deadline = ContinuousClock.now + .seconds(120)
    while true {
      var traffic: [Traffic] = []
      for loop in server.loops { traffic.append(await loop.perform { loop.traffic }) }
      if try await condition(traffic) { return }
      guard ContinuousClock.now < deadline else {
        throw ClientError(description: "The condition never held. The loops are at \(traffic).")
      }
      try await Task.sleep(for: .milliseconds(2))
    }
  }

  func respond(to request: Request, on loop: EventLoop) async -> Response {
    await responder(request, loop)
  }

  func isWebSocketRoute(_ request: Request) -> Bool { request.path == "/socket" }

  func refusal(ofUpgrade request: Request) -> Response? {
    request.headers["Origin"] == nil ? nil : .text("No.", status: .forbidden)
  }

  func opened(_ socket: WebSocketConnection, request: Request) {
    socket.handler = EchoHandler(socket: socket, echo: self, name: "first")
  }
}

/// Obeys commands joined by `+`, and repeats anything else after its own name.
private final class EchoHandler: WebSocketHandler {
  private let socket: WebSocketConnection
  private let echo: EchoServer
  private let name: String

  init(socket: WebSocketConnection, echo: EchoServer, name: String) {
    self.socket = socket
    self.echo = echo
    self.name = name
  }

  deinit { echo.log.record("\(name) released") }

  func received(text: [UInt8]) {
    socket.loop.checkIsolated()
    for command in String(decoding: text, as: UTF8.self).split(separator: "+") {
      switch command {
      case "close": socket.close(code: 4000, reason: "Asked to.")
      case "move0": move(to: 0)
      case "move1": move(to: 1)
      case "flood": socket.send(text: [UInt8](repeating: UInt8(ascii: "x"), count: 12 << 20))
      case "yield": socket.loop.execute { [socket] in socket.send(text: Array("other work".utf8)) }
      default: socket.send(text: Array("\(name): \(command)".utf8))
      }
    }
  }

  func closed() {
    socket.loop.checkIsolated()
    echo.log.record("\(name) closed")
  }

  private func move(to index: Int) {
    let loop = echo.server.loops[index]
    socket.move(to: loop) { [echo] socket in
      loop.checkIsolated()
      socket.handler = EchoHandler(socket: socket, echo: echo, name: "loop\(index)")
    }
  }
}
