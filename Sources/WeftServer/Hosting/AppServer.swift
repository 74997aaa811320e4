import WeftApp
import WeftCore
import WeftHTTP
import WeftLive

extension EventLoop: Scheduler {
  package func schedule(_ work: @escaping @Sendable () -> Void) {
    execute(work)
  }
}

/// Serves a running app: one ``PageHost`` on each of a server's loops.
package final class AppServer: ServerDelegate {
  private let app: RunningApp
  private let server: HTTPServer
  private let disk = Disk()
  private let hosts: [Confined<PageHost>]

  package init(_ app: RunningApp, on server: HTTPServer) {
    self.app = app
    self.server = server
    let archive = StateArchive.of(app)
    hosts = server.loops.enumerated().map {
      Confined(PageHost(app, scheduler: $1, index: $0, archive: archive))
    }
    server.start(delegate: self, log: app.environment.log)
  }

  /// Saves and closes every page, ends the loops and deletes the temporary files.
  package func stop() async {
    // Handlers and saving need the loops, which end with the server.
    let drains = zip(server.loops, hosts).filter { $1.value.savesState }.map { loop, host in
      SchedulerExecutor(loop).start { await host.value.drain() }
    }
    for drain in drains { await drain.value }
    // A session outlives its socket, and its cancelled tasks need the loop to end.
    await stopHosts()
    await server.stop()
    // Requests that were in flight may have left more.
    await stopHosts()
    await offload(disk.close)
  }

  private func stopHosts() async {
    for (loop, host) in zip(server.loops, hosts) { await loop.perform { host.value.stop() } }
  }

  func host(on loop: EventLoop) -> PageHost {
    hosts[server.loops.firstIndex { $0 === loop } ?? 0].value
  }

  /// The loop that holds a document's session. Every hello of one document gives the same.
  func loop(for hello: ClientMessage.Hello) -> EventLoop? {
    let loops = server.loops
    if let index = PageHost.index(in: hello.token), loops.indices.contains(index) {
      return loops[index]
    }
    return hello.tab.isEmpty ? nil : loops[Int(hello.tab.hashValue.magnitude % UInt(loops.count))]
  }

  package func respond(to request: Request, on loop: EventLoop) async -> Response {
    await host(on: loop).respond(to: request, files: disk)
  }

  package func isWebSocketRoute(_ request: Request) -> Bool {
    request.path == PageHost.socketPath || request.path == PageHost.islandSocketPath
  }

  package func refusal(ofUpgrade request: Request) -> Response? {
    app.refusal(ofUpgrade: request)
  }

  package func opened(_ socket: WebSocketConnection, request: Request) {
    socket.handler = HelloHandler(socket: socket, upgrade: request, server: self)
  }
}
