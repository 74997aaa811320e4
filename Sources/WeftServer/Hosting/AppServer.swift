extension EventLoop: Scheduler {
  package func schedule(_ work: @escaping @Sendable () -> Void) {
    execute(work)
  }
}

/// Serves a running app on Weft's own server.
package final class AppServer: ServerDelegate {
  private let host: AppHost
  private let server: HTTPServer
  private let disk: Disk

  package init(_ app: RunningApp, on server: HTTPServer) {
    self.server = server
    disk = Disk(of: app)
    host = AppHost(app, on: server.loops, files: disk, compressesFrames: server.compressesMessages)
    { [loops = server.loops] index in
      let traffic = loops[index].traffic
      return [
        .connections: traffic.openConnections, .receivedBytes: traffic.bytesIn,
        .sentBytes: traffic.bytesOut,
      ]
    }
    server.start(delegate: self, log: app.environment.log)
  }

  /// Has the health route fail, so that a load balancer sends no more visitors.
  package func failHealth() {
    host.failHealth()
  }

  /// Saves and closes every page, ends the loops and deletes the temporary files. Handlers and
  /// requests get `drainTime` to end.
  @discardableResult
  package func stop(drainTime: Duration = .seconds(5), keepsSockets: Bool = false) async
    -> HTTPServer.Sockets?
  {
    let start = ContinuousClock.now
    // Handlers and saving need the loops, which end with the server.
    await host.stop(handlerTime: drainTime)
    let time = max(drainTime - start.duration(to: .now), .seconds(1))
    let sockets = await server.stop(within: time, keepsSockets: keepsSockets)
    // Requests that were in flight may have left more.
    await host.endTabs()
    await inBackground(disk.close)
    return sockets
  }

  func hostLoop(of loop: EventLoop) -> HostLoop {
    host.loops[server.loops.firstIndex { $0 === loop } ?? 0]
  }

  func loop(for hello: ClientMessage.Hello) -> EventLoop {
    server.loops[host.loopIndex(for: hello)]
  }

  package func respond(to request: Request, on loop: EventLoop) async -> Response {
    await host.respond(to: request, on: hostLoop(of: loop))
  }

  package func takesBody(of head: Request) -> Bool {
    host.takesBody(of: head)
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

extension WebSocketConnection: SocketOutput {}
extension TabSocket: WebSocketHandler {}

/// Waits for a socket's first message, then sends the socket to its tab's loop.
private final class HelloHandler: WebSocketHandler {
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
      socket.move(to: server.loop(for: hello)) { [server, upgrade] socket in
        let link = TabSocket(socket)
        socket.handler = link
        link.open(hello, upgrade: upgrade, in: server.hostLoop(of: socket.loop).tabs)
      }
    } catch {
      TabSocket(socket).refuse(error)
    }
  }

  func closed() {
    timer.cancel()
  }
}

extension AppHost {
  /// Hosts `app` for as long as `serve` takes, with its uploads in this machine's temporary folder.
  package nonisolated(nonsending) static func run(
    _ app: RunningApp, on schedulers: [any Scheduler],
    serve: nonisolated(nonsending) (AppHost) async throws -> Void
  ) async throws {
    let disk = Disk(of: app)
    let host = AppHost(app, on: schedulers, files: disk)
    var outcome = Result<Void, any Error>.success(())
    await app.run {
      do { try await serve(host) } catch { outcome = .failure(error) }
      host.failHealth()
      await host.stop()
      await inBackground(disk.close)
    }
    try outcome.get()
  }
}

extension Disk {
  fileprivate convenience init(of app: RunningApp) {
    self.init(sizeLimit: app.limits.totalUploadSize)
    Task.detached { await inBackground(self.sweep) }
  }
}
