import WeftApp
import WeftHTTP
import WeftLive

extension WebSocketConnection: SocketOutput {}
extension SessionSocket: WebSocketHandler {}

/// Waits for a socket's first message, then sends the socket to its session's loop.
final class HelloHandler: WebSocketHandler {
  private let socket: WebSocketConnection
  private let upgrade: Request
  private let server: AppServer
  private let timer: LoopTimer

  init(socket: WebSocketConnection, upgrade: Request, server: AppServer, timeout: Duration) {
    self.socket = socket
    self.upgrade = upgrade
    self.server = server
    timer = socket.loop.schedule(after: timeout) {
      socket.close(code: CloseCode.policyViolation, reason: "No hello came.")
    }
  }

  func received(text: [UInt8]) {
    timer.cancel()
    do {
      let hello = try ClientMessage.Hello(parsing: text)
      socket.move(to: server.loop(for: hello) ?? socket.loop) { [server, upgrade] socket in
        let link = SessionSocket(socket)
        socket.handler = link
        link.open(hello, upgrade: upgrade, on: server.hostLoop(of: socket.loop))
      }
    } catch {
      SessionSocket(socket).refuse(error)
    }
  }

  func closed() {
    timer.cancel()
  }
}
