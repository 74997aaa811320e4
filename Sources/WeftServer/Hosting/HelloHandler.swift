import WeftHTTP
import WeftLive

/// Waits for a socket's first message, then sends the socket to its session's loop.
final class HelloHandler: WebSocketHandler {
  private static let timeout = Duration.seconds(30)

  private let socket: WebSocketConnection
  private let upgrade: Request
  private let server: AppServer
  private let timer: LoopTimer

  init(socket: WebSocketConnection, upgrade: Request, server: AppServer) {
    self.socket = socket
    self.upgrade = upgrade
    self.server = server
    timer = socket.loop.schedule(after: Self.timeout) {
      socket.close(code: CloseCode.policyViolation, reason: "No hello came.")
    }
  }

  func received(text: [UInt8]) {
    timer.cancel()
    do throws(ProtocolViolation) {
      guard case .hello(let hello) = try ClientMessage(parsing: text) else { throw .outOfOrder }
      socket.move(to: server.loop(for: hello) ?? socket.loop) { [server, upgrade] socket in
        SessionSocket(socket).open(hello, upgrade: upgrade, host: server.host(on: socket.loop))
      }
    } catch {
      SessionSocket(socket).refuse(error)
    }
  }

  func closed() {
    timer.cancel()
  }
}
