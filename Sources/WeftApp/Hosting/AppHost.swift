/// A running app as a server sees it: requests and socket messages go in, and answers come out.
///
/// It opens no socket itself, so a server such as Vapor or Hummingbird can host an app through it.
/// Any thread may call it.
public final class AppHost: Sendable {
  private static let healthPath = "/_weft/health"

  package let running: RunningApp
  package let loops: [HostLoop]
  /// The app's environment as HTTP routes get it, which leads to this host's metrics.
  private let environment: AppEnvironment
  private let polls: PollTable
  /// This is nil outside a cluster.
  private let relay: Relay?
  private let turn = Locked(0)
  private let isStopping = Locked(false)

  /// `traffic` is asked on a loop for what the server has counted there.
  package init(
    _ running: RunningApp, on schedulers: [any Scheduler], files: any FileSystem,
    compressesFrames: Bool = false,
    traffic: @escaping @Sendable (_ loop: Int) -> [MetricsReading.Series: Int] = { _ in [:] }
  ) {
    self.running = running
    loops = schedulers.enumerated().map {
      HostLoop(running, scheduler: $1, index: $0, files: files)
    }
    var environment = running.environment
    environment.monitor = Monitor(of: loops, traffic: traffic)
    self.environment = environment
    polls = PollTable(compresses: compressesFrames)
    relay = environment.cluster == nil ? nil : environment.sharing.map(Relay.init)
    relay?.start { [weak self] request in
      guard let self else { return nil }
      return await respond(to: request, on: nextLoop())
    }
    running.memory?.start(shedding: Self.shedder(of: loops, store: running.archive?.store))
  }

  /// Answers a request. A file or a stream is read into the body whole. For HEAD, leave the body out.
  public func respond(to request: Request) async -> Response {
    var response = await respond(to: request, on: nextLoop())
    if let stream = response.stream {
      let body = Locked<[UInt8]>([])
      do {
        if request.method != .head {
          try await stream(ResponseWriter { bytes in body.withLock { $0 += bytes } })
        }
      } catch {
        return .text("The response could not be completed.\n", status: .internalServerError)
      }
      response.body = body.withLock { $0 }
    }
    guard let file = response.file else { return response }
    guard let bytes = await inBackground({ file.read(file.range) }) else {
      return .text("The file has changed. Please try again.\n", status: .internalServerError)
    }
    response.body = bytes
    return response
  }

  /// Whether `request` is for one of the app's WebSockets, which ``accept(_:peer:)`` takes.
  public func isSocket(_ request: Request) -> Bool {
    let path = running.prefix.removed(from: request.path)
    return path == TabSocket.path || path == TabSocket.islandPath
  }

  /// The answer to a WebSocket handshake that must not be completed, or nil if it may be.
  public func refusal(ofSocket request: Request) -> Response? {
    guard isSocket(request), let request = running.prefix.removed(from: request) else {
      return .text("No socket is here.\n", status: .notFound)
    }
    guard running.gatekeeper.isFromAnotherSite(request) else { return nil }
    guard request.path == TabSocket.islandPath else {
      return .text(
        "The socket's Origin does not match its Host, and is not among the app's origins.\n",
        status: .forbidden)
    }
    if running.islands?.isFromHost(request) == true { return nil }
    return .text("The socket's Origin is not among the app's islandHosts.\n", status: .forbidden)
  }

  /// Takes a WebSocket whose handshake was `request`. Pass its messages and its end to the result.
  public func accept(_ request: Request, peer: some SocketPeer) -> HostedSocket {
    HostedSocket(upgrade: request, peer: peer, host: self)
  }

  package func respond(to request: Request, on loop: HostLoop) async -> Response {
    guard var local = running.prefix.removed(from: request) else {
      return .text("This app is under \(running.prefix.path)/.\n", status: .notFound)
    }
    if let relay, let node = relay.owner(of: local.path) {
      return await relay.forward(
        request, to: node, isPoll: local.isPoll, messageSize: running.limits.messageSize)
    }
    if local.isPoll { return await polls.respond(to: local, host: self) }
    local.context = environment
    var response = local.path == Self.healthPath ? await health() : await route(local, on: loop)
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
    let activity = Activity("\(request.method.name) \(path.prefix(200))")
    let response = await withTaskExecutorPreference(loop.executor) { @concurrent in
      await loop.respond(to: request, as: activity)
    }
    if log.level == .debug {
      log.debug(
        "\(request.method.name) \(path)",
        ["status": response.status.code, "milliseconds": start.duration(to: .now).milliseconds])
    }
    return response
  }

  /// Returns the index of the loop that holds a document's tab. All of its hellos give the same.
  package func loopIndex(for hello: ClientMessage.Hello) -> Int {
    if let index = PageToken.loopIndex(in: hello.token), loops.indices.contains(index) {
      return index
    }
    return Int(hello.tab.hashValue.magnitude % UInt(loops.count))
  }

  /// Returns what ends some of the tabs that have no socket: first pages that nobody has claimed,
  /// and then parked tabs, whose state is in the store.
  private static func shedder(of loops: [HostLoop], store: RecordStore?) -> MemoryBudget.Shed {
    { @Sendable in
      var count = 0
      for loop in loops { count += await loop.perform { loop.tabs.unclaimed.endOldest(oneIn: 2) } }
      if count == 0 {
        for loop in loops { count += await loop.perform { loop.tabs.parked.endOldest(oneIn: 4) } }
      }
      // The tabs are unmounted by the time that this has had its turn.
      for loop in loops { await loop.perform {} }
      if count > 0 { await store?.flush() }
      return count > 0
    }
  }

  private func nextLoop() -> HostLoop {
    turn.withLock { turn in
      turn = (turn + 1) % loops.count
      return loops[turn]
    }
  }

  /// Has the health route say that the node is stopping. Everything else goes on.
  package func failHealth() {
    isStopping.withLock { $0 = true }
  }

  /// Whether anything would read the body of a request with this head.
  package func takesBody(of head: Request) -> Bool {
    guard let request = running.prefix.removed(from: head) else { return false }
    return request.isTransfer || request.isPoll || request.path == Handover.path
      || running.hasRoute(for: request)
  }

  /// Lets running handlers end, saves every tab and closes it. The loops must still be running.
  package func stop(handlerTime: Duration = .seconds(5)) async {
    running.memory?.stop()
    polls.beginStop()
    relay?.beginStop()
    let stops = loops.map { loop in
      loop.executor.start { await loop.tabs.stop(handlerTime: handlerTime) }
    }
    for stop in stops { await stop.value }
    await polls.finishStop()
    environment.monitor?.stop()
  }

  /// Ends the tabs that requests have made since ``stop(handlerTime:)``.
  package func endTabs() async {
    for loop in loops { await loop.perform { loop.tabs.endAll() } }
  }

  /// A loop that is stuck keeps this from answering, which is how a probe finds out.
  private func health() async -> Response {
    for loop in loops { await loop.perform {} }
    // Pages work while saving fails, so that is no reason to take the node out of service.
    let news = running.archive?.isFailing == true ? "ok, but saving is failing\n" : "ok\n"
    var response: Response =
      isStopping.withLock { $0 } ? .text("stopping\n", status: .serviceUnavailable) : .text(news)
    response.headers["Cache-Control"] = "no-store"
    return response
  }
}
