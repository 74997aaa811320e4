import WeftApp
import WeftCore
import WeftHTTP
import WeftLive

/// Joins a socket to its session, on the session's loop.
final class SessionSocket: WebSocketHandler, SessionLink {
  /// Tells the client that its URL is no longer a page.
  private static let goneCode: UInt16 = 4000
  /// Tells the client to load the page again, for this server's script.
  private static let outdatedCode: UInt16 = 4001

  private(set) var isOpen = true
  private let socket: WebSocketConnection
  private var joined: (tab: HostedTab, host: PageHost)?

  init(_ socket: WebSocketConnection) {
    self.socket = socket
  }

  func open(_ hello: ClientMessage.Hello, upgrade: Request, host: PageHost) {
    socket.handler = self
    let isIsland = upgrade.path == PageHost.islandSocketPath
    SchedulerExecutor(socket.loop).start { [self] in
      do throws(HTTPError) {
        joined = try await host.connect(self, hello: hello, upgrade: upgrade).map { ($0, host) }
      } catch {
        // A server's fault may pass, so the client is left to try again.
        let code = error.status.code >= 500 ? CloseCode.internalError : Self.goneCode
        socket.close(
          code: code, reason: isIsland ? error.message : "The page answers \(error.status).")
      }
    }
  }

  func received(text: [UInt8]) {
    guard let joined else { return refuse(.outOfOrder) }
    joined.tab.session.receive(text)
  }

  func closed() {
    isOpen = false
    if let (tab, host) = joined.take() { host.disconnect(self, from: tab) }
  }

  func send(frame: [UInt8]) {
    socket.send(text: frame)
  }

  func refuse(_ violation: ProtocolViolation) {
    let code =
      switch violation {
      case .unsupportedVersion, .outdatedScript: Self.outdatedCode
      case .stopping: CloseCode.goingAway
      default: CloseCode.policyViolation
      }
    socket.close(code: code, reason: violation.rawValue)
  }
}
