/// A running app as a server sees it: requests and socket messages go in, and answers come out.
///
/// It opens no socket itself, so a server such as Vapor or Hummingbird can host an app through it.
/// Any thread may call it.
public final class AppHost: Sendable {
  private static let healthPath = "/_weft/health"

  package let running: RunningApp
  package let loops: [HostLoop]
  private let files: any FileSystem
  private let turn = Locked(0)
  private let isStopping = Locked(false)

  /// `traffic` is asked on a loop for what the server has counted there.
  package init(
    _ running: RunningApp, on schedulers: [any Scheduler], files: any FileSystem,
    traffic: @escaping @Sendable (_ loop: Int) -> [MetricsReading.Series: Int] = { _ in [:] }
  ) {
    let archive = StateArchive.of(running)
    self.running = running
    self.files = files
    loops = schedulers.enumerated().map {
      HostLoop(running, scheduler: $1, index: $0, archive: archive)
    }
    running.environment.monitor?.watch(loops, traffic: traffic)
  }

  /// Answers a request. A file is read into the body whole. For HEAD, leave the body out.
  public func respond(to request: Request) async -> Response {
    var response = await respond(to: request, on: nextLoop())
    guard let file = response.file else { return response }
    guard let bytes = await offload({ file.read(file.range) }) else {
      return .text("The file has changed. Please try again.\n", status: .internalServerError)
    }
    response.body = bytes
    return response
  }

  /// Whether `request` is for one of the app's WebSockets, which ``accept(_:peer:)`` takes.
  public func isSocket(_ request: Request) -> Bool {
    let path = running.prefix.removed(from: request.path)
    return path == PageHost.socketPath || path == PageHost.islandSocketPath
  }

  /// The answer to a WebSocket handshake that must not be completed, or nil if it may be.
  public func refusal(ofSocket request: Request) -> Response? {
    guard isSocket(request), let request = running.prefix.removed(from: request) else {
      return .text("No socket is here.\n", status: .notFound)
    }
    return running.refusal(ofUpgrade: request)
  }

  /// Takes a WebSocket whose handshake was `request`. Pass its messages and its end to the result.
  public func accept(_ request: Request, peer: some SocketPeer) -> HostedSocket {
    HostedSocket(upgrade: request, peer: peer, host: self)
  }

  package func respond(to request: Request, on loop: HostLoop) async -> Response {
    guard let request = running.prefix.removed(from: request) else {
      return .text("This app is under \(running.prefix.path)/.\n", status: .notFound)
    }
    var response =
      request.path == Self.healthPath ? await health() : await route(request, on: loop)
    running.prefix.add(to: &response)
    return response
  }

  private func route(_ request: Request, on loop: HostLoop) async -> Response {
    let log = running.environment.log
    let start = ContinuousClock.now
    // What follows one of Weft's own names may be a secret.
    let path =
      request.isReserved
      ? "/" + request.pathSegments.prefix(2).joined(separator: "/") : request.path
    let response = await withTaskExecutorPreference(
      loop.executor(timing: request.method.name, path)
    ) {
      @concurrent [files] in
      loop.requests += 1
      return await loop.pages.respond(to: request, files: files)
    }
    if log.level == .debug {
      log.debug(
        "\(request.method.name) \(path)",
        ["status": response.status.code, "milliseconds": start.duration(to: .now).milliseconds])
    }
    return response
  }

  /// The loop that holds a document's session, if it matters. All of its hellos give the same.
  package func loopIndex(for hello: ClientMessage.Hello) -> Int? {
    if let index = PageHost.index(in: hello.token), loops.indices.contains(index) { return index }
    return hello.tab.isEmpty ? nil : Int(hello.tab.hashValue.magnitude % UInt(loops.count))
  }

  func nextLoop() -> HostLoop {
    turn.withLock { turn in
      turn = (turn + 1) % loops.count
      return loops[turn]
    }
  }

  /// Lets running handlers end, saves every page and closes it. The loops must still be running.
  package func stop() async {
    isStopping.withLock { $0 = true }
    let drains = loops.map { loop in
      SchedulerExecutor(loop.scheduler).start { await loop.pages.drain() }
    }
    for drain in drains { await drain.value }
    await endSessions()
    running.environment.monitor?.stop()
  }

  package func endSessions() async {
    for loop in loops { await loop.perform { loop.pages.stop() } }
  }

  /// A loop that is stuck keeps this from answering, which is how a probe finds out.
  private func health() async -> Response {
    for loop in loops { await loop.perform {} }
    var response: Response =
      isStopping.withLock { $0 } ? .text("stopping\n", status: .serviceUnavailable) : .text("ok\n")
    response.headers["Cache-Control"] = "no-store"
    return response
  }
}
