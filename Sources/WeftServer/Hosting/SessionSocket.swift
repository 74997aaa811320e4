import WeftApp
import WeftCore
import WeftHTTP
import WeftLive

/// Joins a socket to its session, on the session's loop.
final class SessionSocket: WebSocketHandler, SessionLink {
  /// Tells the client that only loading the page again can help.
  private static let reloadCode: UInt16 = 4000

  private let socket: WebSocketConnection
  private var session: Session?
  private var isClosed = false

  init(_ socket: WebSocketConnection) {
    self.socket = socket
  }

  func open(_ hello: ClientMessage.Hello, upgrade: Request, host: PageHost) {
    socket.handler = self
    let isIsland = upgrade.path == PageHost.islandSocketPath
    SchedulerExecutor(socket.loop).start { [self] in
      do throws(HTTPError) {
        let (session, start): (Session, EpochStart)
        if isIsland {
          let number = (try? upgrade.query("number", as: Int.self)) ?? 0
          (session, start) = (
            try await host.island(for: hello.token, number: number), .rebuildChanged
          )
        } else {
          (session, start) = try await host.session(
            for: hello, headers: upgrade.headers, peerAddress: upgrade.peerAddress)
        }
        guard !isClosed else { return }
        self.session = session
        session.connect(self, start: start)
      } catch {
        // A server's fault may pass, so the client is left to try again.
        let code = error.status.code >= 500 ? CloseCode.internalError : Self.reloadCode
        socket.close(
          code: code, reason: isIsland ? error.message : "The page answers \(error.status).")
      }
    }
  }

  func received(text: [UInt8]) {
    guard let session else { return refuse(.outOfOrder) }
    session.receive(text)
  }

  func closed() {
    isClosed = true
    session?.close()
    session = nil
  }

  func send(frame: [UInt8]) {
    socket.send(text: frame)
  }

  func refuse(_ violation: ProtocolViolation) {
    let code = violation == .unsupportedVersion ? Self.reloadCode : CloseCode.policyViolation
    socket.close(code: code, reason: violation.rawValue)
  }
}
