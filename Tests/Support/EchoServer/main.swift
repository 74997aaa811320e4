// Sends every WebSocket message back, for conformance suites. It listens on a free port of
// loopback, and prints its address.

import WeftHTTP
import WeftServer

struct Echo: ServerDelegate {
  func respond(to request: Request, on loop: EventLoop) async -> Response {
    Response(status: .notFound)
  }

  func isWebSocketRoute(_ request: Request) -> Bool { true }

  func refusal(ofUpgrade request: Request) -> Response? { nil }

  func opened(_ socket: WebSocketConnection, request: Request) {
    socket.handler = EchoHandler(socket)
  }
}

final class EchoHandler: WebSocketHandler {
  private let socket: WebSocketConnection

  init(_ socket: WebSocketConnection) {
    self.socket = socket
  }

  func received(text: [UInt8]) {
    socket.send(text: text)
  }

  func received(binary: [UInt8]) -> Bool {
    socket.send(binary: binary)
    return true
  }

  func closed() {}
}

// Autobahn's largest message is 16 MiB.
let server = try HTTPServer(
  host: "127.0.0.1", port: 0, loops: 1, limits: ServerLimits { $0.messageSize = 32 << 20 })
let termination = Signals.termination()
server.start(delegate: Echo())
Terminal.writeLine("ws://127.0.0.1:\(server.port)", to: 1)
for await _ in termination { break }
await server.stop()
