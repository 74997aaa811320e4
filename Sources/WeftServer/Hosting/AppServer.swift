import WeftApp
import WeftCore
import WeftHTTP
import WeftLive

extension EventLoop: Scheduler {
  package func schedule(_ work: @escaping @Sendable () -> Void) {
    execute(work)
  }
}

/// Serves a running app on Weft's own server.
package final class AppServer: ServerDelegate {
  private let host: AppHost
  private let server: HTTPServer
  private let disk = Disk()

  package init(_ app: RunningApp, on server: HTTPServer) {
    self.server = server
    host = AppHost(app, on: server.loops, files: disk) { [loops = server.loops] index in
      let traffic = loops[index].traffic
      return [
        .connections: traffic.openConnections, .receivedBytes: traffic.bytesIn,
        .sentBytes: traffic.bytesOut,
      ]
    }
    server.start(delegate: self, log: app.environment.log)
  }

  /// Saves and closes every page, ends the loops and deletes the temporary files.
  package func stop() async {
    // Handlers and saving need the loops, which end with the server.
    await host.stop()
    await server.stop()
    // Requests that were in flight may have left more.
    await host.endSessions()
    await offload(disk.close)
  }

  func hostLoop(of loop: EventLoop) -> HostLoop {
    host.loops[server.loops.firstIndex { $0 === loop } ?? 0]
  }

  func loop(for hello: ClientMessage.Hello) -> EventLoop? {
    host.loopIndex(for: hello).map { server.loops[$0] }
  }

  package func respond(to request: Request, on loop: EventLoop) async -> Response {
    await host.respond(to: request, on: hostLoop(of: loop))
  }

  package func isWebSocketRoute(_ request: Request) -> Bool {
    host.isSocket(request)
  }

  package func refusal(ofUpgrade request: Request) -> Response? {
    host.refusal(ofSocket: request)
  }

  package func opened(_ socket: WebSocketConnection, request: Request) {
    socket.handler = HelloHandler(
      socket: socket, upgrade: request, server: self,
      timeout: host.running.limits.handshakeTimeout)
  }
}
