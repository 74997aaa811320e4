/// The sending side of an open WebSocket, on its session's loop.
package protocol SocketOutput: AnyObject {
  func send(text: [UInt8])
  func close(code: UInt16, reason: String)
}

/// Joins a socket to its session, on the session's loop.
package final class SessionSocket: SessionLink {
  /// Tells the client that its URL is no longer a page.
  private static let goneCode: UInt16 = 4000
  /// Tells the client to load the page again, for this server's script.
  private static let outdatedCode: UInt16 = 4001

  package private(set) var isOpen = true
  private let socket: any SocketOutput
  private var joined: (tab: HostedTab, host: PageHost)?

  package init(_ socket: any SocketOutput) {
    self.socket = socket
  }

  package func open(_ hello: ClientMessage.Hello, upgrade: Request, on loop: HostLoop) {
    let prefix = loop.pages.running.prefix
    let upgrade = prefix.removed(from: upgrade) ?? upgrade
    let isIsland = upgrade.path == PageHost.islandSocketPath
    guard let target = isIsland ? hello.target : prefix.removed(from: hello.target) else {
      return socket.close(code: Self.goneCode, reason: "The page is not under \(prefix.path)/.")
    }
    var hello = hello
    hello.target = target
    let executor = loop.executor(timing: "Loading", PageLocation(hello.target).path)
    executor.start { [self, hello, host = loop.pages] in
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

  package func received(text: [UInt8]) {
    guard let joined else { return refuse(.outOfOrder) }
    joined.tab.session.receive(text)
  }

  package func closed() {
    isOpen = false
    if let (tab, host) = joined.take() { host.disconnect(self, from: tab) }
  }

  package func send(frame: [UInt8]) {
    socket.send(text: frame)
  }

  package func refuse(_ violation: ProtocolViolation) {
    let code =
      switch violation {
      case .unsupportedVersion, .outdatedScript: Self.outdatedCode
      case .stopping: CloseCode.goingAway
      default: CloseCode.policyViolation
      }
    socket.close(code: code, reason: violation.rawValue)
  }
}

extension ClientMessage.Hello {
  /// Reads a socket's first message.
  package init(parsing text: [UInt8]) throws(ProtocolViolation) {
    guard case .hello(let hello) = try ClientMessage(parsing: text) else { throw .outOfOrder }
    self = hello
  }
}
