import WeftLibC

/// An HTTP/1.1 and WebSocket server: one listener that deals connections to its loops in turn.
package final class HTTPServer: Sendable {
  private enum State {
    case bound(Sockets)
    case started(listener: Descriptor, log: Log?)
    case stopping(Task<Sockets?, Never>)
  }

  /// The sockets that one process leaves to the next.
  package struct Sockets: Sendable {
    package let listener: Descriptor
    /// Connections that are between two requests.
    package var idle: [Descriptor]

    package init(listener: Descriptor, idle: [Descriptor] = []) {
      self.listener = listener
      self.idle = idle
    }
  }

  /// The port that was bound, which the system picks when asked for port 0.
  package let port: Int
  /// The event loops, which run from `init` until ``stop()``. There is at least one.
  package let loops: [EventLoop]

  private let limits: ServerLimits
  private let certificate: TLSCertificate?
  let compressesMessages: Bool
  private let descriptorLimit: Int
  private let state: Locked<State>

  /// Binds the address and starts the loops. Clients wait until ``start(delegate:log:)``.
  ///
  /// With a `certificate`, every connection has TLS. Sockets that are `inherited` take the place of
  /// the address.
  package init(
    host: String, port: Int, loops count: Int, limits: ServerLimits = ServerLimits(),
    certificate: TLSCertificate? = nil, compressesMessages: Bool = true, inherited: Sockets? = nil
  ) throws(ListenError) {
    // Unless this signal is ignored, a write to a peer that has gone ends the process.
    signal(SIGPIPE, SIG_IGN)
    descriptorLimit = Descriptor.raiseLimit()
    let socket: ListeningSocket
    if let inherited {
      socket = ListeningSocket(inherited.listener)
    } else {
      socket = try ListeningSocket(host: host, port: port)
    }
    var loops: [EventLoop] = []
    do {
      repeat { loops.append(try EventLoop()) } while loops.count < count
    } catch {
      for loop in loops { Task { await loop.stop() } }
      throw ListenError(host: host, port: port, cause: .system(error))
    }
    self.port = socket.port
    self.loops = loops
    self.limits = limits
    self.certificate = certificate
    self.compressesMessages = compressesMessages
    state = Locked(.bound(inherited ?? Sockets(listener: socket.descriptor)))
  }

  /// Starts accepting connections. Only the first call has any effect.
  ///
  /// `log` hears when clients are being turned away.
  package func start(delegate: some ServerDelegate, log: Log? = nil) {
    state.withLock { state in
      guard case .bound(let sockets) = state else { return }
      state = .started(listener: sockets.listener, log: log)
      loops[0].execute { self.accept(from: sockets, for: delegate, log: log) }
      for loop in loops { loop.execute { self.scheduleSweep(on: loop) } }
    }
  }

  /// Stops accepting, gives responses in flight `time` to end, closes WebSockets with code 1001, and
  /// ends the loops. Every handler has been told of its close by the time this returns.
  ///
  /// - Returns: With `keepsSockets`, those that are still open. Clients wait at them meanwhile.
  @discardableResult
  package func stop(within time: Duration = .seconds(3), keepsSockets: Bool = false) async
    -> Sockets?
  {
    let task = state.withLock { state in
      var kept: Sockets?
      var log: Log?
      switch state {
      case .stopping(let task): return task
      case .started(let listener, let given):
        kept = keepsSockets ? Sockets(listener: listener) : nil
        log = given
      case .bound: break
      }
      // The shutdown runs in a task of its own, so that cancelling the caller does not cut it
      // short.
      let task = Task { [kept, log] in await shutDown(within: time, keeping: kept, log: log) }
      state = .stopping(task)
      return task
    }
    return await task.value
  }

  private func accept(from sockets: Sockets, for delegate: any ServerDelegate, log: Log?) {
    let counter = ConnectionCounter(
      connections: limits.app.connections, descriptors: descriptorLimit, log: log)
    var turn = 0
    let take: (Acceptor.Arrival) -> Void = { [self] arrival in
      guard case .client(let socket, let address) = arrival else {
        return counter.noteShortage()
      }
      guard let place = counter.place() else { return }
      let loop = loops[turn]
      turn = (turn + 1) % loops.count
      loop.execute { [self] in
        let tls = certificate?.makeSession()
        let peer = Peer(address: address, tls: tls, place: place)
        guard tls != nil || certificate == nil,
          let stream = try? TCPStream(adopting: socket, to: peer, on: loop, limits: limits)
        else { return }
        HTTPConnection(
          stream: stream, delegate: delegate, limits: limits, compressesMessages: compressesMessages
        ).start()
      }
    }
    for socket in sockets.idle { take(Acceptor.client(socket)) }
    // The socket is listening already, so this fails only if the loop has been stopped.
    _ = try? Acceptor(socket: sockets.listener, on: loops[0], arrived: take)
  }

  private func scheduleSweep(on loop: EventLoop) {
    loop.schedule(after: limits.pingInterval) { [self] in
      loop.checkWebSockets()
      scheduleSweep(on: loop)
    }
  }

  private func shutDown(within time: Duration, keeping kept: Sockets?, log: Log?) async -> Sockets?
  {
    await loops[0].perform { [self] in
      for handle in loops[0].poller.handles where handle is Acceptor { handle.close() }
    }
    let start = ContinuousClock.now
    let idle = Locked<[Descriptor]>([])
    func endConnections() async -> Bool {
      // A client that has just connected is about to send its request.
      let waitsForNew = kept != nil && start.duration(to: .now) < .seconds(1)
      return await askConnectionsToEnd { connection in
        guard kept != nil else { return false }
        guard let socket = connection.detach() else {
          return waitsForNew && connection.isIdle && !connection.hasHadRequest
        }
        idle.withLock { $0.append(socket) }
        return true
      }
    }
    // A socket that is between loops escapes the first round, so there is always a second.
    _ = await endConnections()
    while await !endConnections(), start.duration(to: .now) < time {
      try? await Task.sleep(for: .milliseconds(10))
    }
    for loop in loops {
      let cut = await loop.perform {
        loop.streams.compactMap { ($0.delegate as? HTTPConnection)?.current }
      }
      if !cut.isEmpty {
        // What follows one of Weft's own names may be a secret.
        let names = cut.prefix(10).map {
          "\($0.method.name) \($0.path.hasPrefix("/_weft/") ? "/_weft/…" : $0.path.prefix(100))"
        }
        log?.warning(
          "Requests that were still being answered are cut short. Raise --drain-time.",
          ["count": cut.count, "requests": names.joined(separator: ", ")])
      }
      await loop.stop()
    }
    return kept.map { Sockets(listener: $0.listener, idle: idle.withLock { $0 }) }
  }

  /// Returns whether every connection has ended and handed its last bytes to the kernel. One that
  /// `spares` is not asked.
  private func askConnectionsToEnd(sparing spares: @escaping @Sendable (HTTPConnection) -> Bool)
    async -> Bool
  {
    var haveEnded = true
    for loop in loops {
      let isQuiet = await loop.perform {
        let streams = loop.streams
        for stream in streams where (stream.delegate as? HTTPConnection).map(spares) != true {
          stream.delegate?.serverWillStop()
        }
        return streams.allSatisfy { $0.delegate == nil && $0.isFlushed }
      }
      haveEnded = haveEnded && isQuiet
    }
    return haveEnded
  }
}

/// What an ``HTTPServer`` serves. Every method is called on the loop of the connection concerned.
package protocol ServerDelegate: Sendable {
  /// Answers a request, in a task that prefers `loop`. The server sends the response as it is,
  /// apart from leaving out the body for HEAD.
  func respond(to request: Request, on loop: EventLoop) async -> Response

  /// Whether the body of a request with this head is to be read. If not, the head is answered alone.
  func takesBody(of head: Request) -> Bool

  /// Whether the request must be a WebSocket handshake, and gets a 4xx if it is not.
  func isWebSocketRoute(_ request: Request) -> Bool

  /// The answer to a well-formed handshake that is not welcome, or `nil` to accept it.
  func refusal(ofUpgrade request: Request) -> Response?

  /// Sets the handler of a new socket. No message is delivered before this returns.
  func opened(_ socket: WebSocketConnection, request: Request)
}

extension ServerDelegate {
  package func takesBody(of head: Request) -> Bool { true }
}
