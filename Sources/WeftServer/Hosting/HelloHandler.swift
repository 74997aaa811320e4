import WeftHTTP
import WeftLive

/// Waits for a socket's first message, then sends the socket to its session's loop.
final class HelloHandler: WebSocketHandler {
  private static let timeout = Duration.seconds(30)

  private let socket: WebSocketConnection
  private let headers: HTTPHeaders
  private let server: AppServer
  private let timer: LoopTimer

  init(socket: WebSocketConnection, headers: HTTPHeaders, server: AppServer) {
    self.socket = socket
    self.headers = headers
    self.server = server
    timer = socket.loop.schedule(after: Self.timeout) {
      socket.close(code: CloseCode.policyViolation, reason: "No hello came.")
    }
  }

  func received(text: [UInt8]) {
    timer.cancel()
    do throws(ProtocolViolation) {
      guard case .hello(let hello) = try ClientMessage(parsing: text) else { throw .outOfOrder }
      socket.move(to: server.loop(for: hello.token) ?? socket.loop) { [server, headers] socket in
        SessionSocket(socket).open(hello, headers: headers, host: server.host(on: socket.loop))
      }
    } catch {
      SessionSocket(socket).refuse(error)
    }
  }

  func closed() {
    timer.cancel()
  }
}
